title: Data wrangling with pandas
description: Filtering, grouping, joining, binning, time series and cleaning. NumPy is np and pandas is pd.
lenient: true

cards:
  - id: pandas-filter-by-population
    question: In pandas, write an expression for the rows of `df` whose `population` is above 500000.
    code:
      - df[df["population"] > 500000]
      - df[df.population > 500000]
      - df.loc[df["population"] > 500000]
      - df.loc[df.population > 500000]
      - df.loc[df["population"] > 500000, :]
      - df.query("population > 500000")
      - df.query("population>500000")
    explanation: The comparison makes a mask of one True or False per row, and indexing with it keeps the True rows.
    tags: [filter-rows]

  - id: what-a-comparison-returns
    question: In pandas, what does `df["age"] > 30` give on its own?
    choices:
      - One True or False for each row
      - The whole rows whose age is above 30
      - The ages above 30, without the other columns
      - A single True or False for the column
    answer: One True or False for each row
    explanation: It is only the mask, and it is False where the age is exactly 30. `df[df["age"] > 30]` uses it to pick the rows.
    tags: [filter-rows]

  - id: work-out-a-filtered-statistic
    solver: filter-group-aggregate
    ask: filtered
    tags: [filter-rows]

  - id: pandas-column-mean
    question: In pandas, find the mean of the `population` column of `df`.
    code:
      - df["population"].mean()
      - df.population.mean()
      - df.loc[:, "population"].mean()
      - df["population"].agg("mean")
      - np.mean(df["population"])
    explanation: An aggregation collapses many values into one. `sum`, `median` and `max` are called in the same way.
    tags: [aggregate-column]

  - id: mean-with-a-gap
    question: What does `pd.Series([2, np.nan, 10]).mean()` return?
    choices: [6.0, 4.0, NaN, 12.0]
    answer: 6.0
    explanation: By default pandas skips missing values, so it divides 12 by 2. Counting the gap as a zero would give 4.
    tags: [aggregate-column]

  - id: work-out-a-column-mean
    solver: filter-group-aggregate
    ask: result
    with: {statistic: mean}
    tags: [aggregate-column]

  - id: pandas-total-per-group
    question: In pandas, find the total `population` of each `province` in `df`, as a Series.
    code:
      - df.groupby("province")["population"].sum()
      - df.groupby("province").population.sum()
      - df.groupby(["province"])["population"].sum()
      - df.groupby(by="province")["population"].sum()
      - df.groupby("province")["population"].agg("sum")
      - df.groupby("province").sum()["population"]
      - df["population"].groupby(df["province"]).sum()
    explanation: Split the rows by province, select the column, and aggregate it. The result has one entry per province.
    tags: [group-by]

  - id: shape-after-grouping
    question: The frame `df` has 100 rows and the columns `shop`, `sales` and `costs`. There are 4 shops. Give the numbers of rows and columns of `df.groupby("shop").sum()`.
    number: [4, 2]
    explanation: Each shop becomes one row, with `shop` as the index. No column was selected, so both `sales` and `costs` are summed.
    tags: [group-by]

  - id: work-out-a-group-statistic
    solver: filter-group-aggregate
    ask: per_group
    tags: [group-by]

  - id: pandas-sort-descending
    question: In pandas, write an expression for the rows of `df` sorted by `population`, largest first.
    code:
      - df.sort_values(by="population", ascending=False)
      - df.sort_values("population", ascending=False)
      - df.sort_values(by=["population"], ascending=False)
      - df.sort_values(["population"], ascending=False)
    explanation: The default order is ascending. Sorting is a quick way to inspect the extremes of a column.
    tags: [sort-values]

  - id: sorting-leaves-the-frame
    question: True or false? After you run `df.sort_values(by="age")` on a line of its own, the rows of `df` are in their old order.
    choices: [True, False]
    answer: True
    explanation: It returns a new, sorted frame. To keep the result, assign it, as in `df = df.sort_values(by="age")`.
    tags: [sort-values]

  - id: pandas-stack-two-frames
    question: The pandas frames `a` and `b` have the same columns. Write an expression that stacks the rows of `b` under those of `a`, numbered afresh from 0.
    code:
      - pd.concat([a, b], ignore_index=True)
      - pd.concat((a, b), ignore_index=True)
      - pd.concat([a, b], axis=0, ignore_index=True)
      - pd.concat([a, b]).reset_index(drop=True)
      - pd.concat([a, b], axis=0).reset_index(drop=True)
    explanation: The frames go in one list. Without `ignore_index=True`, each row keeps its old label.
    tags: [concatenate]

  - id: index-after-concat
    question: The frames `a` and `b` each have two rows, labelled 0 and 1. List the index labels of `pd.concat([a, b])`.
    number: [0, 1, 0, 1]
    explanation: The old labels are kept, so `.loc[0]` now finds two rows. Pass `ignore_index=True` to renumber them.
    tags: [concatenate]

  - id: pandas-inner-merge
    question: In pandas, join the frames `a` (left) and `b` (right) on their `city` column, keeping only cities found in both.
    code:
      - a.merge(b, how="inner", on="city")
      - a.merge(b, on="city")
      - a.merge(b, how="inner", on=["city"])
      - a.merge(b, on=["city"])
      - pd.merge(a, b, how="inner", on="city")
      - pd.merge(a, b, on="city")
      - pd.merge(left=a, right=b, how="inner", on="city")
      - pd.merge(left=a, right=b, on="city")
      - a.merge(b, left_on="city", right_on="city")
    explanation: Rows with the same key are matched and their columns put side by side. `how` takes one join type, by default `"inner"`.
    tags: [merge-on-key]

  - id: merge-or-concatenate
    question: One table gives each city's population. Another, in a different order, gives each city's area. Which operation puts both figures in one row per city?
    choices: [Merging on the city, Stacking the two tables, Resampling by the city, Pasting the columns side by side]
    answer: Merging on the city
    explanation: Merging matches rows by a key. Stacking would give each city two half-empty rows, and pasting would pair the wrong cities.
    tags: [merge-on-key]

  - id: join-that-keeps-every-key
    question: Which type of join keeps every key that is found in either table?
    typed: [outer, outer join, full outer join, full outer, full join, full, outer merge]
    explanation: Where one table has no match, its columns are filled with missing values. An inner join keeps only the keys found in both.
    tags: [inner-and-outer-join]

  - id: rows-after-a-default-merge
    question: The `key` column of the frame `a` holds A, B and C, and that of `b` holds B, C, D and E. How many rows has `a.merge(b, on="key")`?
    number: 2
    hint: Which join is the default?
    explanation: The default is an inner join, so only B and C survive. A left join would give 3 rows, a right join 4 and an outer join 5.
    tags: [inner-and-outer-join, merge-on-key]

  - id: work-out-an-inner-join
    solver: join-row-count
    ask: rows
    with: {how: inner}
    tags: [inner-and-outer-join]

  - id: work-out-an-outer-join
    solver: join-row-count
    ask: rows
    with: {how: outer}
    tags: [inner-and-outer-join]

  - id: unmatched-row-in-a-left-join
    question: In `customers.merge(orders, how="left", on="id")`, what happens to a customer who has no orders?
    choices:
      - Kept, with the order columns missing
      - Kept, with the order columns set to zero
      - Kept, with the previous customer's order
      - Dropped from the result
    answer: Kept, with the order columns missing
    explanation: A left join keeps every row of the left table. A right join would keep every order and drop this customer.
    tags: [left-and-right-join]

  - id: work-out-a-left-join
    solver: join-row-count
    ask: rows
    with: {how: left}
    tags: [left-and-right-join]

  - id: work-out-a-right-join
    solver: join-row-count
    ask: rows
    with: {how: right}
    tags: [left-and-right-join]

  - id: binning-name
    question: Exact ages are replaced by the ordered categories child, adult and senior. What is this operation called?
    typed:
      - binning
      - quantization
      - quantisation
      - discretization
      - discretisation
      - bucketing
      - data binning
      - bucketization
      - discretizing
      - categorization
    explanation: Binning, or quantization, trades detail for a few ordered groups. In pandas it is done by `pd.cut`.
    tags: [quantization]

  - id: pandas-cut-ages
    question: In pandas, bin the Series `ages` at the boundaries in the list `edges`, calling the bins by the list `names`.
    code:
      - pd.cut(ages, bins=edges, labels=names)
      - pd.cut(ages, edges, labels=names)
      - pd.cut(x=ages, bins=edges, labels=names)
    explanation: For example, the edges `[0, 20, 50, 200]` go with the names `["1-20", "21-50", "51+"]`.
    tags: [quantization]

  - id: labels-for-five-edges
    question: How many names must the list `names` hold in `pd.cut(ages, bins=[0, 12, 18, 65, 120], labels=names)`?
    number: 4
    explanation: A bin lies between two neighbouring edges, so five edges make four bins.
    tags: [quantization]

  - id: values-on-the-bin-edges
    question: What does `pd.cut([0, 20], bins=[0, 20, 50], labels=["low", "high"])` give for the values 0 and 20?
    choices: [missing and low, low and low, low and high, missing and high]
    answer: missing and low
    explanation: The bins are $(0, 20]$ and $(20, 50]$, open on the left and closed on the right. Pass `include_lowest=True` to admit 0.
    tags: [bin-edges]

  - id: work-out-the-bins
    solver: bin-assignment
    ask: bins
    tags: [bin-edges]

  - id: pandas-hourly-means
    question: The frame `df` has a datetime index and a reading every minute. In pandas 3, find its hourly means, with the default labels.
    code:
      - df.resample("h").mean()
      - df.resample("60min").mean()
      - df.resample("1h").mean()
      - df.resample(rule="60min").mean()
      - df.resample("60min").agg("mean")
      - df.resample(rule="h").mean()
      - df.resample(rule="1h").mean()
      - df.resample("h").agg("mean")
    explanation: Resampling groups the rows into time bins, and aggregates each bin. The older spellings `"H"` and `"60T"` no longer work.
    tags: [resample-time-series]

  - id: why-resample-fails
    question: The frame `df` has the index 0, 1, 2 and so on, and a datetime column `time`. Why does `df.resample("60min").mean()` fail?
    answer: Resampling looks for the times in the index, unless `on="time"` names a column.
    explanation: Use `df.resample("60min", on="time")`, or call `df.set_index("time")` first.
    tags: [resample-time-series]

  - id: span-of-a-right-labelled-bin
    question: In `df.resample("60min", label="right").mean()`, which readings go into the row labelled 10:00?
    choices:
      - From 09:00 (included) to 10:00 (excluded)
      - From 09:00 (excluded) to 10:00 (included)
      - From 10:00 (included) to 11:00 (excluded)
      - From 09:30 (included) to 10:30 (excluded)
    answer: From 09:00 (included) to 10:00 (excluded)
    explanation: The `label` only names each bin after its end. Which edge belongs to it is set by `closed`, and hourly bins are left-closed by default.
    tags: [resample-label]

  - id: work-out-a-resampled-row
    solver: resample-aggregate
    ask: value
    tags: [resample-label, resample-time-series]

  - id: pandas-rolling-sum
    question: In pandas, add each value of the Series `s` to the two before it, using a sliding window that must be full.
    code:
      - s.rolling(window=3).sum()
      - s.rolling(3).sum()
      - s.rolling(3).agg("sum")
    explanation: The window includes the current row, so it is 3 wide. The first two results are missing, as their windows are incomplete.
    tags: [rolling-window]

  - id: gaps-in-a-rolling-mean
    question: The Series `s` has {{rows}} values and no gaps. How many entries of `s.rolling({{width}}).mean()` are missing?
    given:
      rows: {from: 30, to: 90, step: 10}
      width: {from: 3, to: 9}
    formula: width - 1
    mistakes:
      - {formula: width, say: The window includes the current row.}
    explanation: There is one result per row, and row number {{width}}, counting from 1, is the first whose window is full.
    tags: [rolling-window]

  - id: rolling-and-resampling-rows
    question: You have 600 readings, one a minute. How do a 60-row rolling mean and an hourly resampled mean differ in what they return?
    answer: Rolling gives one value per reading, from overlapping windows. Resampling gives one value per hour.
    explanation: Rolling smooths a series and keeps its frequency. Resampling changes the frequency.
    tags: [rolling-window, resample-time-series]

  - id: work-out-a-rolling-window
    solver: rolling-window
    ask: series
    tags: [rolling-window]

  - id: pandas-apply-to-rows
    question: In pandas, call the function `f` once on each row of `df`, using `apply`.
    code:
      - df.apply(f, axis=1)
      - df.apply(f, axis="columns")
      - df.apply(func=f, axis=1)
      - df.apply(f, 1)
      - "df.apply(lambda row: f(row), axis=1)"
      - "df.apply(lambda x: f(x), axis=1)"
    explanation: Without `axis=1`, `f` is called on each column.
    tags: [column-transformation]

  - id: numpy-on-a-whole-column
    question: True or false? `np.sqrt(df["area"])` takes the root of every value in the column, with no loop or `apply`.
    choices: [True, False]
    answer: True
    explanation: NumPy functions act on a whole column at once, which is far quicker than calling a Python function on each row.
    tags: [column-transformation]

  - id: why-encode-an-angle
    question: Why is a wind direction in degrees a poor feature as it stands?
    answer: 359° and 1° are nearly the same direction, but far apart as numbers.
    explanation: Use its sine and cosine, which end a full turn where they began.
    plot: {x: [0, 360], x_label: degrees, curves: {sine: sin(radians(x)), cosine: cos(radians(x))}}
    tags: [angle-encoding]

  - id: numpy-sine-of-degrees
    question: The Series `wind` holds directions in degrees. Find their sines with NumPy (`np`).
    code:
      - np.sin(np.deg2rad(wind))
      - np.sin(np.radians(wind))
      - np.sin(wind * np.pi / 180)
      - np.sin(np.pi * wind / 180)
      - np.sin(wind / 180 * np.pi)
      - np.sin(2 * np.pi * wind / 360)
      - np.sin(wind * (np.pi / 180))
      - np.sin(np.pi / 180 * wind)
      - np.sin(wind * 2 * np.pi / 360)
      - np.sin(wind / 360 * 2 * np.pi)
    explanation: NumPy expects radians. `np.sin(90)` runs without complaint, but gives 0.894 and not 1.
    tags: [angle-encoding]

  - id: direction-with-the-same-sine
    question: A direction is encoded by its sine alone. Which other direction between 0° and 360° gets the same value as {{angle}}°?
    given:
      angle: {from: 10, to: 80, step: 10}
    formula: 180 - angle
    unit: °
    mistakes:
      - {formula: 360 - angle, say: That direction has the same cosine and the opposite sine.}
      - {formula: 180 + angle, say: That direction has the opposite sine.}
    explanation: The sine is symmetric about 90°. A cosine column is needed as well to tell every direction apart.
    tags: [angle-encoding]

  - id: work-out-an-angle-encoding
    solver: feature-transform
    ask: angle
    tags: [angle-encoding]

  - id: regular-expression-name
    question: What is a text-matching pattern such as `[A-Z]+[0-9]{2}` called?
    typed: [regular expression, regex, regexp, regex pattern, regular expression (regex)]
    explanation: It is written in a small language of its own. This one matches one or more capitals followed by two digits.
    tags: [regular-expressions]

  - id: text-with-four-digits
    question: In which text does the regular expression `[0-9]{4}` find a match?
    choices: [Room 2019b, 12-34-56, Gate 094, 0 to 9 times 4]
    answer: Room 2019b
    explanation: The class `[0-9]` is any one digit, and `{4}` asks for four of them in a row. Other text may surround the match.
    tags: [regular-expressions]

  - id: pandas-extract-a-year
    question: The variable `pattern` holds `r"([0-9]{4})"`. Use it to extract the first match from each string in the Series `venues`, as a Series.
    code:
      - venues.str.extract(pattern, expand=False)
      - venues.str.extract(pat=pattern, expand=False)
      - venues.str.extract(r"([0-9]{4})", expand=False)
      - venues.str.extract(pattern)[0]
      - venues.str.extract(pattern).iloc[:, 0]
      - venues.str.extract(pattern).squeeze()
    explanation: Without `expand=False` the result is a DataFrame. Rows with no match become missing.
    tags: [extract-with-regex]

  - id: extract-needs-a-group
    question: Why does `venues.str.extract(r"[0-9]{4}")` raise an error in pandas?
    answer: The pattern has no capture group. It should be `r"([0-9]{4})"`.
    explanation: The parentheses mark which part of the match to return.
    tags: [extract-with-regex]

  - id: extracted-digits-are-text
    question: True or false? `venues.str.extract(r"([0-9]{4})", expand=False)` returns the years that it finds as numbers.
    choices: [True, False]
    answer: False
    explanation: Matches come back as text, such as `"2019"`. Pass them through `pd.to_numeric` before doing arithmetic.
    tags: [extract-with-regex]

  - id: call-that-drops-a-column
    question: Which call returns the frame `df` without its `year` column?
    choices:
      - '`df.drop(columns=["year"])`'
      - '`pd.drop(df, columns=["year"])`'
      - '`df.drop(index=["year"])`'
      - '`df.drop(["year"])`'
    answer: '`df.drop(columns=["year"])`'
    explanation: There is no function `pd.drop`; it is a method of the frame. Unless told otherwise, it looks for row labels.
    tags: [drop-rows-columns]

  - id: pandas-drop-a-row
    question: In pandas, write an expression for `df` without the row whose index label is 0.
    code:
      - df.drop(index=[0])
      - df.drop(index=0)
      - df.drop(0)
      - df.drop([0])
      - df.drop(0, axis=0)
      - df.drop([0], axis=0)
      - df.drop(labels=0)
      - df[df.index != 0]
    explanation: It returns a new frame and leaves `df` as it was. The 0 is a label, which need not be the first position.
    tags: [drop-rows-columns]

  - id: pandas-drop-repeats
    question: In pandas, write an expression for `df` without the rows that repeat an earlier row.
    code:
      - df.drop_duplicates()
      - df.drop_duplicates(keep="first")
      - df[~df.duplicated()]
    explanation: By default, rows count as repeats only if they agree in every column.
    tags: [drop-duplicates]

  - id: rows-left-by-drop-duplicates
    question: The rows of `df`, labelled 0 to 4, hold A, B, A, C and B. List the index labels of `df.drop_duplicates()`.
    number: [0, 1, 3]
    explanation: The first occurrence of each record is kept, under its old label.
    tags: [drop-duplicates]
