title: Data wrangling with pandas
description: Filtering, grouping, joining, binning, time series and cleaning. NumPy is np and pandas is pd.
lenient: true

cards:
  - lesson: Picking rows and summing up
    text: |
      Raw data is rarely in the shape that a question needs. Reshaping it is **wrangling**, and the Python library for that is **pandas**, written `pd`. NumPy, the library for arrays of numbers, is `np`.

      A table is a **DataFrame**, or frame. One column of it, `df["price"]`, is a **Series**. Every row has a label, and the labels form the **index**, by default 0, 1, 2 and so on. A **missing value**, or gap, shows as NaN and is written `np.nan`. Take this frame `df`:

      | Index | shop | price |
      | --- | --- | ---: |
      | 0 | north | 4 |
      | 1 | south | 10 |
      | 2 | north | NaN |
      | 3 | south | 7 |

      **Filtering** keeps the rows that meet a condition. On its own, `df["price"] > 7` gives a **mask** of one True or False for each row. Put the mask in brackets to keep the True rows:

      ```python
      df[df["price"] > 7]    # row 1 only: 7 is not above 7
      ```

      **Aggregating** collapses many values into one:

      ```python
      df["price"].mean()     # (4 + 10 + 7) / 3 = 7
      ```

      `sum`, `min`, `max`, `count` and `median` are called in the same way. The **median** is the middle value once they are sorted, or the mean of the middle two.

      **The trap:** counting a gap as 0. pandas skips missing values, so that mean divides by 3 and not by 4.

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

  - id: work-out-a-filtered-statistic
    solver: filter-group-aggregate
    ask: filtered
    hint: First cross out the gaps, and every value that is not strictly above the threshold.
    tags: [filter-rows]

  - id: work-out-a-column-mean
    solver: filter-group-aggregate
    ask: result
    with: {statistic: mean}
    hint: Count how many values are really there.
    tags: [aggregate-column]

  - lesson: Grouping, sorting and dropping
    text: |
      One mean for a whole table hides how its shops differ. **Grouping** splits the rows by the values of a column, and then aggregates each group. Say north has the prices 2, 4 and 6, and south has only 12:

      ```python
      df.groupby("shop")["price"].mean()    # north 4, south 12
      ```

      Read it as: split by shop, select the price, aggregate. The result has one row for each group, and the shops become its index, so `shop` is no longer a column. If you select no column, as in `df.groupby("shop").sum()`, every other column is aggregated.

      The mean of all four prices is $24/4=6$. The mean of the two group means is 8, because it lets south's one row count as much as north's three.

      Sorting brings the extremes into view, and dropping clears away what you do not need:

      ```python
      df.sort_values(by="price")                   # smallest first
      df.sort_values(by="price", ascending=False)  # largest first
      df.drop(columns=["shop"])    # without that column
      df.drop(index=[2])           # without the row labelled 2
      df.drop_duplicates()         # without repeated rows
      ```

      `drop` is a method of the frame: there is no `pd.drop`. Unless you write `columns=` (or `axis=1`), it looks for row labels.

      `drop_duplicates` keeps the first of each set of equal rows. Rows keep their labels throughout: of X, X, Y, labelled 0, 1, 2, it leaves those labelled 0 and 2.

      **The trap:** expecting `df` to change. Each of these calls returns a new frame and leaves the old one as it was. To keep the result, write `df = df.sort_values(by="price")`.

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
    hint: What becomes of the column that you group by?
    explanation: Each shop becomes one row, with `shop` as the index. No column was selected, so both `sales` and `costs` are summed.
    tags: [group-by]

  - id: work-out-a-group-statistic
    solver: filter-group-aggregate
    ask: per_group
    hint: List each group's values apart, without the gaps.
    tags: [group-by]

  - id: problem-group-means
    question: |
      This is the frame `df`:

      | shop | east | west | east | east | west | east |
      | --- | ---: | ---: | ---: | ---: | ---: | ---: |
      | sales | {{a[0]}} | {{b[0]}} | {{a[1]}} | NaN | {{b[1]}} | {{a[2]}} |

      Each of its six rows is shown here as a column.
    given:
      a: {from: 2, to: 12, size: 3}
      b: {from: 16, to: 30, size: 2}
    require: [sum(a) % 3 == 0, 'b[0] != b[1]']
    parts:
      - question: What does `df.groupby("shop")["sales"].mean()` give for east, then west?
        name: means
        formula: '[mean(a), mean(b)]'
        mistakes: [{formula: '[sum(a) / 4, mean(b)]', say: The gap is skipped and not counted as 0.}]
      - question: What is `df["sales"].mean()`?
        steps: {total: sum(a) + sum(b)}
        formula: total / 5
        mistakes:
          - {formula: (mean(a) + mean(b)) / 2, say: That is the mean of the group means.}
          - {formula: (sum(a) + sum(b)) / 6, say: The gap is skipped and not counted as 0.}
      - question: Why is that not halfway between the two group means?
        choices: [East has more values, West has larger values, The gap counts as 0, Grouping sorts the rows]
        answer: East has more values
    hint: List each shop's sales apart, without the gap.
    explanation: The overall mean weights each group's mean by its number of values, here 3 and 2.
    tags: [group-by, aggregate-column]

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
    hint: Go down the rows, and ask of each whether you have seen it before.
    explanation: The first occurrence of each record is kept, under its old label.
    tags: [drop-duplicates]

  - lesson: Combining tables
    text: |
      Data often comes in several tables. If they hold more rows of the same kind, **concatenate** them, which stacks one under the other:

      ```python
      pd.concat([a, b])                     # rows keep their labels
      pd.concat([a, b], ignore_index=True)  # numbered afresh from 0
      ```

      If they hold different facts about the same things, **merge** (or join) them. Rows are matched by a shared column, the **key**, whatever their order, and their columns are put side by side:

      ```python
      a.merge(b, how="left", on="name")     # a is left, b is right
      ```

      `how` takes one join type, which says what happens to a row with no match. Say `a` has the keys P and Q, and `b` has Q, R and S:

      | Join | Keeps the keys found in | Rows |
      | --- | --- | --- |
      | inner (the default) | both tables | Q |
      | left | the left table | P, Q |
      | right | the right table | Q, R, S |
      | outer | either table | P, Q, R, S |

      Where a kept row has no match, the other table's columns are filled with missing values.

      **The trap:** repeated keys. Every left row pairs with every right row of its key, so a key found twice on the left and three times on the right gives $2\times3=6$ rows. To count a join's rows, add up these products, then add one for each unmatched row that the join keeps.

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
    hint: Does anything in the call ask for new labels?
    explanation: The old labels are kept, so `.loc[0]` now finds two rows. Pass `ignore_index=True` to renumber them.
    tags: [concatenate]

  - id: merge-or-concatenate
    question: One table gives each city's population. Another, in a different order, gives each city's area. Which operation puts both figures in one row per city?
    choices: [Merging on the city, Stacking the two tables, Sorting one table by area, Pasting the columns side by side]
    answer: Merging on the city
    explanation: Merging matches rows by a key. Stacking would give each city two half-empty rows, and pasting would pair the wrong cities.
    tags: [merge-on-key]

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
    hint: For each key, count its rows on the left and on the right.
    tags: [inner-and-outer-join]

  - id: work-out-an-outer-join
    solver: join-row-count
    ask: rows
    with: {how: outer}
    hint: Count the matched pairs key by key, and then look at the rows with no match.
    tags: [inner-and-outer-join]

  - id: unmatched-row-in-a-left-join
    question: In `customers.merge(orders, how="left", on="id")`, what happens to a customer who has no orders?
    choices:
      - Kept, with the order columns missing
      - Kept, with the order columns set to zero
      - Dropped, as the order columns are empty
      - Dropped, with a warning that names the customer
    answer: Kept, with the order columns missing
    explanation: A left join keeps every row of the left table. A right join would keep every order and drop this customer.
    tags: [left-and-right-join]

  - id: work-out-a-left-join
    solver: join-row-count
    ask: rows
    with: {how: left}
    hint: Take the left rows one by one, and count the partners of each.
    tags: [left-and-right-join]

  - id: work-out-a-right-join
    solver: join-row-count
    ask: rows
    with: {how: right}
    hint: Take the right rows one by one, and count the partners of each.
    tags: [left-and-right-join]

  - id: left-join-can-add-rows
    question: True or false? A left join always has exactly as many rows as the left table.
    choices: [True, False]
    answer: False
    explanation: It has at least as many. A left row whose key is found three times on the right comes out three times.
    tags: [left-and-right-join]

  - id: problem-customers-and-orders
    question: The frame `a` has one row for each of {{people}} customers. In the frame `b` of orders, {{buyers}} of those customers have {{each}} orders each, and the rest have none. Another {{stray}} orders have an `id` that is not in `a`.
    given:
      people: {from: 20, to: 40}
      buyers: {from: 6, to: 15}
      each: {from: 2, to: 4}
      stray: {from: 2, to: 5}
    parts:
      - question: How many rows has `a.merge(b, on="id")`?
        name: inner
        formula: buyers * each
        mistakes: [{formula: buyers, say: A customer gets a row for each order.}]
      - question: How many with `how="left"`?
        name: left
        steps: {unmatched: people - buyers}
        formula: inner + unmatched
        mistakes: [{formula: people, say: A customer with several orders gets several rows.}]
      - question: How many with `how="outer"`?
        formula: left + stray
        mistakes: [{formula: people + inner + stray, say: That stacks the tables. Matched rows are joined into one.}]
      - question: Which type of join keeps every customer, but no order with an unknown `id`?
        typed: [left, left join, left outer join, left outer, left merge, 'how="left"']
        reject: [right, inner, outer]
    hint: Start with the matched pairs, which every type of join keeps.
    explanation: Every join has the {{inner}} matched pairs. The types differ only in the unmatched rows that they add.
    tags: [inner-and-outer-join, left-and-right-join]

  - lesson: Putting numbers into bins
    text: |
      Sometimes a band says more than an exact number: a report needs "cold, mild, hot", not 17.3 degrees. **Binning**, also called **quantization**, replaces a numeric variable by a few ordered categories.

      You give the boundaries, or **edges**, and a name for each bin between them:

      ```python
      pd.cut(temps, bins=[0, 10, 25, 40],
             labels=["cold", "mild", "hot"])
      ```

      A bin lies between two neighbouring edges, so $k+1$ edges make $k$ bins and need $k$ labels.

      By default each bin is **open** on the left and **closed** on the right: it leaves out its lower edge and holds its upper one. That is written $(0, 10]$, $(10, 25]$ and $(25, 40]$. A value that lies in no bin becomes missing.

      | Value | 0 | 10 | 10.5 | 25 | 41 |
      | --- | --- | --- | --- | --- | --- |
      | Bin | missing | cold | mild | mild | missing |

      **The trap:** the lowest edge. It belongs to no bin, so here a 0 silently turns into a gap. Pass `include_lowest=True` to admit it.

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
    hint: Mark the edges on a line.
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
    hint: Write each bin as an interval, with a round bracket on its open side.
    tags: [bin-edges]

  - lesson: Time series
    text: |
      A **time series** is a run of readings in time order. It is often too detailed or too jumpy to use as it stands. There are two remedies.

      **Resampling** changes the frequency. It groups the rows into time bins, and gives one value for each bin:

      ```python
      df.resample("60min").mean()    # hourly means; "h" works too
      ```

      It looks for the times in the index, which must be a **datetime** index, one of dates and times. If they are in a column, name it with `on="time"`, or the call fails.

      A bin of minutes or hours holds its start but not its end, and is labelled by its start. With `label="right"` it is labelled by its end. So readings of 2 at 14:00, 6 at 14:30 and 9 at 15:00 give a mean of 4 labelled 15:00, and 9 labelled 16:00.

      A **rolling** operation smooths the series and keeps its frequency. It slides a **window** along, and gives one value for each row, from that row and those just before it:

      ```python
      s.rolling(window=3).sum()      # or .mean(), .max()
      ```

      | Value | 1 | 4 | 2 | 6 | 3 |
      | --- | ---: | ---: | ---: | ---: | ---: |
      | Rolling sum | NaN | NaN | 7 | 12 | 11 |

      The windows overlap, and by default each must be full. So with a window of $w$ rows, the first $w-1$ results are missing.

      **The trap:** thinking that `label="right"` moves the 15:00 reading into the row labelled 15:00. It only renames the bins. Which edge belongs to a bin is set by another argument, `closed`.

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
    tags: [resample-time-series, why]

  - id: span-of-a-right-labelled-bin
    question: In `df.resample("60min", label="right").mean()`, which readings go into the row labelled 10:00?
    choices:
      - From 09:00 (included) to 10:00 (excluded)
      - From 09:00 (excluded) to 10:00 (included)
      - From 10:00 (included) to 11:00 (excluded)
      - From 10:00 (excluded) to 11:00 (included)
    answer: From 09:00 (included) to 10:00 (excluded)
    explanation: The `label` only names each bin after its end. Which edge belongs to it is set by `closed`, and hourly bins are left-closed by default.
    tags: [resample-label]

  - id: work-out-a-resampled-row
    solver: resample-aggregate
    ask: value
    hint: Work out when the bin starts, and check any reading that lies on an edge.
    tags: [resample-label, resample-time-series]

  - id: pandas-rolling-sum
    question: In pandas, add each value of the Series `s` to the two before it, using a sliding window that must be full.
    code:
      - s.rolling(window=3).sum()
      - s.rolling(3).sum()
      - s.rolling(3).agg("sum")
      - s.rolling(window=3).agg("sum")
      - s.rolling(window=3, min_periods=3).sum()
      - s.rolling(3, min_periods=3).sum()
      - s.rolling(3, 3).sum()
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
    hint: Which is the first row whose window is full?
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
    hint: Find the first row whose window is full, and slide on from there.
    tags: [rolling-window]

  - id: problem-rolling-and-resampling
    question: |
      The Series `s` has a datetime index:

      | Time | 09:00 | 09:20 | 09:40 | 10:00 | 10:20 |
      | --- | ---: | ---: | ---: | ---: | ---: |
      | Value | {{v1}} | {{v2}} | {{v3}} | {{v4}} | {{v5}} |
    given:
      v1: {from: 2, to: 20}
      v2: {from: 2, to: 20}
      v3: {from: 2, to: 20}
      v4: {from: 2, to: 20}
      v5: {from: 2, to: 20}
    parts:
      - question: Give the values of `s.rolling(3).sum()` that are not missing.
        formula: '[v1 + v2 + v3, v2 + v3 + v4, v3 + v4 + v5]'
      - question: Give the two values of `s.resample("60min", label="right").mean()`.
        marks: 2
        formula: '[(v1 + v2 + v3) / 3, (v4 + v5) / 2]'
        mistakes:
          - {formula: '[(v1 + v2 + v3 + v4) / 4, v5]', say: The reading at 10:00 starts the second bin.}
          - {formula: '[v1 + v2 + v3, v4 + v5]', say: Those are the sums.}
      - question: How is the first of those two means labelled?
        choices: ['09:00', '09:30', '09:40', '10:00']
        answer: '10:00'
    hint: List the rows in each window, and then in each bin. Mind the reading that lies on an edge.
    explanation: Rolling gives a result for every row, here with two gaps. Resampling gives one for each hour, named after its end.
    tags: [rolling-window, resample-time-series, resample-label]

  - lesson: New columns from old
    text: |
      The column that you have is not always the one that a model needs. A **transformation** computes new values from existing ones. NumPy functions act on a whole column at once, with no loop. For a function `f` of your own, use `apply`:

      ```python
      np.sqrt(df["size"])    # the root of every value
      df.apply(f)            # calls f on each column
      df.apply(f, axis=1)    # calls f on each row
      ```

      Angles need transforming. Winds from 359° and 1° are nearly the same, but as numbers they are far apart. The **sine** and **cosine** end a full turn where they began, so use those as features. NumPy wants the angle in **radians**, of which a full turn has $2\pi$:

      $$\text{radians}=\text{degrees}\cdot\frac{\pi}{180}$$

      ```python
      df["sine"] = np.sin(np.deg2rad(df["angle"]))
      df["cosine"] = np.cos(np.deg2rad(df["angle"]))
      ```

      | Angle | 1° | 359° | 30° | 150° |
      | --- | ---: | ---: | ---: | ---: |
      | Sine | 0.017 | -0.017 | 0.5 | 0.5 |
      | Cosine | 1.000 | 1.000 | 0.866 | -0.866 |

      Now 1° and 359° are close. You need both columns: an angle $a$ and the angle $180-a$, in degrees, have the same sine, and only the cosine tells them apart.

      **The trap:** passing degrees. `np.sin(30)` raises no error, but gives -0.988 and not 0.5.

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
    tags: [angle-encoding, why]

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
    hint: Sketch the sine from 0° to 360°, and draw a level line through the given angle's value.
    explanation: The sine is symmetric about 90°. A cosine column is needed as well to tell every direction apart.
    tags: [angle-encoding]

  - id: work-out-an-angle-encoding
    solver: feature-transform
    ask: angle
    hint: Check whether your calculator expects degrees or radians.
    tags: [angle-encoding]

  - lesson: Finding patterns in text
    text: |
      A useful value is often buried in text, like the year in "Oslo 2021, hall 3". A **regular expression**, or regex, describes what to look for, in a small language of its own:

      | Pattern | Matches |
      | --- | --- |
      | `[0-9]` | Any one digit |
      | `[A-Z]` | Any one capital letter |
      | `[A-Z]+` | One or more capitals in a row |
      | `[0-9]{4}` | Four digits in a row |

      A search finds the pattern anywhere in the text, whatever stands around it. So `[0-9]{4}` finds 2021 in "v2021x", but nothing in "20-21".

      In pandas, `str.extract` takes the first match out of each string of a Series. It returns what lies in the **capture group**, the part of the pattern in parentheses, and raises an error if there is no group.

      ```python
      events.str.extract(r"([0-9]{4})", expand=False)
      ```

      "Oslo 2021, hall 3" gives "2021", and a string with no match gives a missing value. `expand=False` asks for a Series; without it you get a DataFrame. The `r` makes a raw string, in which Python leaves backslashes alone.

      **The trap:** the match is still text, even if it is all digits. Pass it through `pd.to_numeric` before doing arithmetic.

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
    tags: [extract-with-regex, why]

  - id: extracted-digits-are-text
    question: True or false? `venues.str.extract(r"([0-9]{4})", expand=False)` returns the years that it finds as numbers.
    choices: [True, False]
    answer: False
    explanation: Matches come back as text, such as `"2019"`. Pass them through `pd.to_numeric` before doing arithmetic.
    tags: [extract-with-regex]
