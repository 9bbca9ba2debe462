title: Missing values, scaling and PCA
description: Why values go missing and how to fill them, ways to scale features, and principal components.
lenient: true

cards:
  - lesson: Filling the gaps
    text: |
      Most models cannot take a missing value, and dropping every incomplete row wastes data. Filling the gaps is **imputation**. There are three ways.

      **With a constant.** Use a marker that cannot occur naturally, so that the gaps can still be recognized: `heights.fillna(-1)`.

      **With a statistic** of the column's observed values: `heights.fillna(heights.mean())`. Take the column 2, 3, 3, 6, 36 and one gap:

      | Statistic | What it is | Fill |
      | --- | --- | ---: |
      | Mean | The sum over the count, 50/5 | 10 |
      | Median | The middle of the sorted values | 3 |
      | Mode | The most frequent value | 3 |

      The outlier 36 drags the mean above every other value, while the median resists it. The mode needs only counting, so it also works for unordered categories, such as colours.

      **With a model.** Choose the incomplete column as the target. Select the rows in which it is known, and on those fit a regression, a model that predicts a number, from the other columns. Then predict the missing entries. Each gap gets a value that suits its own row.

      Take any fill value from the training set alone, and use that same value on the test set, which must stay unseen.

      **The trap:** doing arithmetic on a marker. To a mean, or to a model that multiplies features by weights, -999 is a real and enormous value. For those, fill with a statistic, and add a column of 0s and 1s that says which entries were missing.

  - id: pandas-fill-with-a-marker
    question: In pandas, write an expression for the Series `ages` with every missing value replaced by -1.
    code:
      - ages.fillna(-1)
      - ages.fillna(value=-1)
      - ages.replace(np.nan, -1)
    explanation: This is constant imputation. No real age is -1, so the filled gaps can still be recognized.
    tags: [constant-imputation]

  - id: marker-for-temperatures
    question: A column of outdoor temperatures in °C has gaps. Which constant best marks them as missing?
    choices: [-999, -1, 0, 20]
    answer: -999
    explanation: The others could all be real readings. But -999 wrecks means, scaling and linear models; for those, fill with a statistic and add a was-missing column.
    tags: [constant-imputation]

  - id: pandas-fill-with-the-mean
    question: In pandas, write an expression for the Series `s` with its gaps filled by its own mean.
    code:
      - s.fillna(s.mean())
      - s.fillna(value=s.mean())
      - s.fillna(np.mean(s))
      - s.fillna(np.nanmean(s))
    explanation: The mean is taken over the observed values only, so filling leaves it unchanged. With a test set, take the mean from the training set and use it for both.
    tags: [statistic-imputation]

  - id: fill-for-skewed-incomes
    question: An income column has gaps and a few billionaires. Which statistic gives a typical income to fill the gaps with?
    choices: [The median, The mean, The range, The standard deviation]
    answer: The median
    explanation: The median resists outliers. For 20, 30, 40 and 10,000 it is 35, while the mean is over 2,500.
    tags: [statistic-imputation]

  - id: fill-for-categories
    question: Which statistic of a column can fill the gaps in an unordered category, such as eye colour?
    typed: [mode, most frequent value, most frequent, most common value, most common, most frequent category, most common category, modal value]
    explanation: Colours cannot be added or sorted, so they have no mean or median. They can be counted.
    tags: [statistic-imputation]

  - id: work-out-a-fill-value
    solver: impute-missing
    ask: fill
    hint: Leave out the gaps, and sort what remains.
    tags: [statistic-imputation]

  - id: model-based-imputation-steps
    question: Model-based imputation fills gaps with a regression, a model that predicts a number. Put its steps in order.
    order:
      - Choose the incomplete column as the target
      - Select the rows in which the target is known
      - Fit a regression of the target on the other columns
      - Predict the missing entries
    explanation: Each gap gets a value that suits its own row. A tall person's missing weight is filled in higher than a short person's.
    tags: [model-based-imputation]

  - id: problem-fill-a-skewed-column
    question: A column of salaries, in thousands, holds {{high}}, {{low}}, {{boss}}, {{mid}} and one gap.
    given:
      low: {from: 20, to: 28}
      mid: {from: 30, to: 38}
      high: {from: 40, to: 50}
      boss: {from: 300, to: 600, step: 50}
    parts:
      - question: Which value does mean imputation fill in?
        name: fill
        steps: {total: low + mid + high + boss}
        formula: total / 4
        mistakes: [{formula: (low + mid + high + boss) / 5, say: Divide by the number of observed values.}]
      - question: And median imputation?
        formula: (mid + high) / 2
        mistakes: [{formula: (low + boss) / 2, say: Sort the values before you take the middle two.}]
      - question: What is the mean of all five values after mean imputation?
        formula: fill
        explanation: A new value equal to the mean leaves the mean where it was.
      - question: Which fill is nearer a typical salary here, and why?
        choices: ['The median: it resists outliers', 'The mean: it resists outliers', 'The median: it adds up every value', 'The mean: it adds up every value']
        answer: 'The median: it resists outliers'
    hint: Sort the four observed values.
    explanation: The one salary of {{boss}} pulls the mean far above the other three.
    tags: [statistic-imputation]

  - lesson: Why values go missing
    text: |
      Whether a remedy for gaps is safe depends on why they are there. The danger is **bias**: an error in one direction that more data does not cure. So ask what the chance of a gap depends on. Take a survey that asks for people's weight.

      **Missing completely at random (MCAR):** on no variable at all, observed or not. Coffee ruins some forms. The complete rows are then a random sample of all rows, so dropping the others causes no bias. It only leaves less data.

      **Missing at random (MAR):** on other, observed variables but, given those, not on the absent value itself. Men skip the question more often, sex is recorded, and among men or among women skipping has nothing to do with weight. Dropping rows can now cause bias. Impute from the other variables instead.

      **Missing not at random (MNAR):** on the absent value itself, even among people who are alike in all that was recorded. Heavier people skip the question. Dropping and imputing can both be biased, since an imputer learns only from those who answered. The missingness itself has to be modelled.

      Say 100 men average 80 kg and 100 women 60 kg, so the true mean is 70. If a random half of the men skip the question, the answers average $(50\cdot80+100\cdot60)/150=66.7$. Filling each gap with the men's mean brings that back to 70.

      **The trap:** the name "missing at random". MAR gaps do have a pattern. They are random only among rows that agree on what was observed.

  - id: forms-lost-by-accident
    question: A gust of wind carries off some pages from a shuffled pile of surveys. How are those answers missing?
    choices: [Completely at random (MCAR), At random given other data (MAR), Not at random (MNAR)]
    answer: Completely at random (MCAR)
    explanation: The chance of being lost depends on no variable, seen or unseen. The incomplete rows are a random sample of all rows.
    tags: [missing-mcar]

  - id: young-people-skip-income
    question: Younger people skip the income question more often. Age is recorded, and at any one age, skipping is unrelated to income. How is income missing?
    choices: [Completely at random (MCAR), At random given other data (MAR), Not at random (MNAR)]
    answer: At random given other data (MAR)
    explanation: The gaps depend on an observed variable and, given that, not on the absent value itself.
    tags: [missing-mar]

  - id: high-earners-skip-income
    question: Among people who are alike in everything recorded, higher earners skip the income question more often. How is income missing?
    choices: [Completely at random (MCAR), At random given other data (MAR), Not at random (MNAR)]
    answer: Not at random (MNAR)
    explanation: The chance of a gap depends on the very value that is absent, so the observed incomes run too low.
    tags: [missing-mnar]

  - id: what-separates-mar-from-mcar
    question: How does missing at random (MAR) differ from missing completely at random (MCAR)?
    answer: Under MAR the chance of a gap may depend on other, observed variables. Under MCAR it depends on no variable at all.
    explanation: Despite its name, MAR has a pattern. It is random only among rows that agree on what was observed.
    tags: [missing-mar, missing-mcar]

  - id: when-dropping-rows-is-safe
    question: Under which kind of missingness are the complete rows sure to be an unbiased sample of all rows? Give its abbreviation.
    typed: [MCAR, missing completely at random]
    reject: [MAR, MNAR]
    explanation: Only then is dropping incomplete rows sure to cost nothing but sample size. Under MAR, impute from the other variables instead.
    tags: [missingness-guides-cleaning]

  - id: imputation-under-mnar
    question: True or false? When values are missing not at random (MNAR), you can remove the bias by imputing them with a regression fitted to the complete rows.
    choices: [True, False]
    answer: False
    explanation: The imputer learns from those who answered, and they differ from those who did not. The missingness itself has to be modelled.
    tags: [missingness-guides-cleaning]

  - id: why-imputing-fails-under-mnar
    question: The sickest patients are the likeliest to skip a health score, whatever else is recorded about them. Why does imputing from the complete rows leave a bias?
    answer: The imputer learns only from those who answered, and they are healthier than those who did not. So it fills in values that are too healthy.
    explanation: The scores are missing not at random, and no recorded column accounts for the difference.
    tags: [missing-mnar, missingness-guides-cleaning, why]

  - lesson: Z-scores
    text: |
      Many models compare examples by the distance between their points. With height in metres and weight in grams, weight swamps height, only because its numbers are larger. **Scaling** brings the features to comparable magnitudes.

      First measure a column's spread. Subtract the mean $\mu$ ("mu") from each of the $m$ values to get its **deviation**. The **variance** averages the squared deviations, and the **standard deviation** $\sigma$ ("sigma") is its square root:

      $$\sigma=\sqrt{\frac{\sum(x-\mu)^2}{m-\text{ddof}}}$$

      - The **sample** version divides by $m-1$ (`ddof=1`). It is the default of `std` in pandas.
      - The **population** version divides by $m$ (`ddof=0`). It is the default of `np.std`, and what `StandardScaler` uses in scikit-learn, the Python library of models.

      The **z-score** says how many standard deviations a value lies above the mean:

      $$z=\frac{x-\mu}{\sigma}$$

      For 2, 5 and 8 the mean is 5, and the squared deviations add up to 18. The sample $\sigma$ is $\sqrt{18/2}=3$, so the z-scores are -1, 0 and 1. The population $\sigma$ is $\sqrt{18/3}=2.449$, which gives -1.225, 0 and 1.225.

      Z-score scaling, or **standardizing**, leaves a column with mean 0 and standard deviation 1. For every column of a frame it is `(df - df.mean()) / df.std()`. Take $\mu$ and $\sigma$ from the training set, and reuse them on new data.

      **The trap:** thinking that this makes the **distribution**, the pattern of which values are common, into the bell shape called **normal**. It only shifts and stretches the axis. A column that is **skewed** to the right, with a long tail of large values, stays just as skewed.

  - id: why-scale-features
    question: A model compares people by the distance between their (age in years, income in euros) points. Why scale the features first?
    answer: Otherwise income swamps age, only because its numbers are larger.
    explanation: A gap of 100 euros would count for more than one of 50 years. Scaling brings features to comparable magnitudes.
    tags: [scaling-purpose, why]

  - id: z-score-formula
    question: A column has mean $\mu$ and standard deviation $\sigma$. Write the z-score of $x$, using `x`, `mu` and `sigma`.
    expression: (x - mu)/sigma
    variables: {x: {from: -9, to: 9}, mu: {from: -9, to: 9}, sigma: {from: 0.5, to: 9}}
    mistakes:
      - {formula: (x - mu)/sigma^2, say: 'Divide by the standard deviation, not the variance.'}
      - {formula: (mu - x)/sigma, say: A value above the mean has a positive z-score.}
    hint: Shift first, and then stretch.
    explanation: It counts standard deviations from the mean. With mean 60 and deviation 10, a mark of 45 has a z-score of -1.5.
    tags: [z-score-scaling]

  - id: moments-after-z-scoring
    question: A column has mean 50 and standard deviation 8. Give its mean and its standard deviation after z-score scaling.
    number: [0, 1]
    hint: Follow the mean and the spread through the subtraction, and then through the division.
    explanation: Subtracting the mean moves it to 0, and dividing by the standard deviation makes that 1, whatever they were before.
    tags: [z-score-scaling]

  - id: pandas-z-scores
    question: Write an expression that turns every column of the numeric frame `df` into z-scores. Use pandas methods with their defaults, and no `apply`.
    code:
      - (df - df.mean()) / df.std()
      - (df - df.mean(axis=0)) / df.std(axis=0)
      - df.sub(df.mean()).div(df.std())
    explanation: Both `mean` and `std` give one value per column, lined up by name. With a test set, take both from the training set and use them for both sets.
    tags: [z-score-scaling]

  - id: work-out-a-sample-z-score
    solver: z-score
    ask: z
    with: {ddof: 1}
    hint: Find the mean, and then each value's deviation from it.
    tags: [z-score-scaling]

  - id: who-divides-by-one-less
    question: By default, which of these uses the sample standard deviation, dividing by $m-1$ for $m$ values?
    choices:
      - pandas, in `Series.std`
      - NumPy, in `np.std`
      - scikit-learn, in `StandardScaler`
    answer: pandas, in `Series.std`
    explanation: In pandas `ddof` is 1. The other two use `ddof=0` and divide by $m$, so their z-scores come out a little larger in size.
    tags: [sample-vs-population-std]

  - id: two-deviations-of-a-pair
    question: For the two values 1 and 5, give the population standard deviation and then the sample standard deviation, to 3 decimals.
    number: [2.0, 2.828]
    hint: Add up the squared deviations from the mean. Both versions start from that sum.
    explanation: The squared deviations from the mean add up to 8. The population version is $\sqrt{8/2}$ and the sample version is $\sqrt{8/1}$.
    tags: [sample-vs-population-std]

  - id: work-out-a-population-z-score
    solver: z-score
    ask: z
    with: {ddof: 0}
    hint: Find the mean, and then each value's deviation from it.
    tags: [sample-vs-population-std, z-score-scaling]

  - id: shape-after-z-scoring
    question: A column is strongly skewed to the right. What shape has its distribution after z-score scaling?
    choices: [Skewed as before, Roughly normal, Exactly normal, Roughly uniform]
    answer: Skewed as before
    explanation: Z-score and min-max scaling only shift and stretch the axis. They make nothing normal.
    tags: [scaling-purpose]

  - id: sketch-a-skewed-column-scaled
    question: Sketch a right-skewed distribution with mean 6 and standard deviation 2.8, before and after z-score scaling.
    answer: The curve moves to mean 0 and narrows, but keeps its long right tail.
    explanation: Only the numbers along the axis change.
    plot:
      x: [-2, 12]
      y_label: density
      curves:
        raw: relu(x-2)*exp(-relu(x-2)/2)/4
        z-scores: 2*relu(x+sqrt(2))*exp(-sqrt(2)*relu(x+sqrt(2)))
    tags: [scaling-purpose]

  - id: problem-standardize-a-new-value
    question: In the training set, a feature has the values {{x}}. A test example has the value {{new}}.
    given:
      x: {from: 1, to: 15, size: 4}
      new: {from: 16, to: 24}
    require: [sum(x) % 4 == 0, var(x) > 4]
    parts:
      - {question: What is the training mean?, name: mu, formula: mean(x)}
      - question: What is the sample standard deviation, which divides by $m-1$?
        name: sigma
        marks: 2
        steps: {squares: sum((x - mu)^2)}
        formula: sqrt(squares / 3)
        mistakes:
          - {formula: sqrt(sum((x - mu)^2) / 4), say: That is the population version.}
          - {formula: sum((x - mu)^2) / 3, say: That is the variance. Take its root.}
      - question: What is the test example's z-score?
        formula: (new - mu) / sigma
        mistakes: [{formula: (new - mu) / sigma^2, say: 'Divide by the standard deviation, not the variance.'}]
      - question: Why is the test value left out of the mean?
        choices: [Test data must stay unseen, It is too large to be real, The mean needs an even count, Its z-score would become 0]
        answer: Test data must stay unseen
    hint: Both statistics come from the four training values.
    explanation: The scaling is part of the model. It is learned from the training set, and then applied unchanged to new data.
    tags: [z-score-scaling, sample-vs-population-std]

  - lesson: Scaling by the range
    text: |
      Sometimes you want a feature between fixed limits, or a quicker yardstick than the standard deviation. Use its **range**: the maximum minus the minimum.

      **Min-max scaling** sends the smallest value to 0 and the largest to 1:

      $$\text{min-max}=\frac{x-x_{\min}}{x_{\max}-x_{\min}}$$

      For every column of a frame it is `(df - df.min()) / (df.max() - df.min())`.

      **Range scaling** only divides by the range. The result spans an interval of width 1, which need not start at 0.

      **Centering** only subtracts the mean. The new mean is 0, and the spread is unchanged.

      **Mean normalization** subtracts the mean and divides by the range, though some courses use that name for centering alone. With the standard deviation in place of the range, it would be the z-score.

      $$\text{mean-normalized}=\frac{x-\mu}{x_{\max}-x_{\min}}$$

      This column has mean 30 and range 40:

      | Raw | 10 | 20 | 40 | 50 |
      | --- | ---: | ---: | ---: | ---: |
      | Min-max | 0 | 0.25 | 0.75 | 1 |
      | Range scaling | 0.25 | 0.5 | 1 | 1.25 |
      | Centering | -20 | -10 | 10 | 20 |
      | Mean normalization | -0.5 | -0.25 | 0.25 | 0.5 |

      None of the four changes the shape of the distribution.

      **The trap:** expecting new data to stay within the limits. The minimum and maximum come from the training set, so min-max scaling sends a later value of 70 to $(70-10)/40=1.5$.

  - id: min-max-name
    question: Which kind of scaling sends a column's smallest value to 0 and its largest to 1?
    typed:
      - min-max scaling
      - min-max
      - minmax
      - minmax scaling
      - min-max normalization
      - min-max normalisation
      - MinMaxScaler
      - min/max scaling
      - max-min scaling
      - min-max feature scaling
      - normalization
    explanation: It computes $(x-x_{\min})/(x_{\max}-x_{\min})$. Some courses call it just normalization, a word with other meanings too.
    tags: [min-max-scaling]

  - id: min-max-formula
    question: A column's minimum is $a$ and its maximum is $b$. Write the value of $x$ after min-max scaling, in $x$, $a$ and $b$.
    expression: (x - a)/(b - a)
    mistakes:
      - {formula: (x - a)/b, say: Divide by the range and not by the maximum.}
      - {formula: x/(b - a), say: That is range scaling. Subtract the minimum first.}
    hint: Which shift makes the column start at 0?
    explanation: Check the ends. $x=a$ gives 0, and $x=b$ gives 1.
    tags: [min-max-scaling]

  - id: pandas-min-max
    question: Write an expression that scales every column of the numeric frame `df` to run from 0 to 1. Use pandas methods, and no `apply`.
    code:
      - (df - df.min()) / (df.max() - df.min())
      - (df - df.min(axis=0)) / (df.max(axis=0) - df.min(axis=0))
      - df.sub(df.min()).div(df.max() - df.min())
    explanation: Subtracting the minimum makes each column start at 0, and dividing by the range makes it end at 1. With a test set, take both from the training set.
    tags: [min-max-scaling]

  - id: work-out-min-max-scaling
    solver: range-scaling
    ask: scaled
    with: {variant: min-max}
    hint: Find the minimum and the range.
    tags: [min-max-scaling]

  - id: min-max-of-new-data
    question: True or false? Min-max scaling that was fitted to the training set always puts test values between 0 and 1.
    choices: [True, False]
    answer: False
    explanation: A test value above the training maximum lands above 1, and one below the minimum lands below 0.
    tags: [min-max-scaling]

  - id: ends-after-dividing-by-the-range
    question: A feature runs from 100 to 150. Each value is divided by the feature's range, with nothing subtracted. Give the new minimum and maximum.
    number: [2, 3]
    hint: Find the range first.
    explanation: The range is 50. The result always spans an interval of width 1, but that interval need not be $[0, 1]$.
    tags: [range-scaling]

  - id: work-out-range-scaling
    solver: range-scaling
    ask: scaled
    with: {variant: range}
    hint: The range is the maximum minus the minimum.
    tags: [range-scaling]

  - id: moments-after-centering
    question: A feature has mean 40 and standard deviation 5. Give its mean and its standard deviation after its mean is subtracted from every value.
    number: [0, 5]
    hint: Picture every value sliding by the same amount.
    explanation: Centering slides all the values by the same amount, so their spread is unchanged. Some courses call it mean normalization.
    tags: [mean-centering]

  - id: work-out-centering
    solver: range-scaling
    ask: scaled
    with: {variant: centering}
    hint: Find the mean first.
    tags: [mean-centering]

  - id: mean-normalize-an-age
    question: House ages run from {{low}} to {{high}} years, with mean {{centre}}. Center the age {{age}} on the mean and scale it by the range.
    given:
      low: {one_of: [5, 10]}
      high: {one_of: [50, 60, 90]}
      centre: {from: 22, to: 30}
      age: {from: 36, to: 48}
    steps: {width: high - low}
    formula: (age - centre) / width
    mistakes:
      - {formula: (age - low) / width, say: That is min-max scaling. Subtract the mean.}
      - {formula: (age - centre) / high, say: The range is the maximum minus the minimum.}
    hint: Find how far the age lies from the mean, and then the range.
    explanation: Subtract the mean and divide by the range, {{width}}. Dividing by the standard deviation instead would give the z-score.
    tags: [mean-normalization-with-scaling]

  - id: work-out-mean-normalization
    solver: range-scaling
    ask: scaled
    with: {variant: mean-normalization}
    hint: Find the mean and the range first.
    tags: [mean-normalization-with-scaling]

  - id: problem-scale-by-the-range
    question: In the training set, a feature has the values {{x}}. A test example has the value {{new}}.
    given:
      x: {from: 4, to: 40, step: 2, size: 4}
      new: {from: 42, to: 60, step: 2}
    require: [max(x) - min(x) >= 16, len(unique(x)) == 4]
    parts:
      - {question: What is the training range?, name: width, formula: max(x) - min(x)}
      - question: What does min-max scaling make of the test value?
        formula: (new - min(x)) / width
        mistakes:
          - {formula: new / width, say: Subtract the minimum first.}
          - {formula: '1', say: The maximum comes from the training set alone.}
      - question: And mean normalization, which subtracts the mean and divides by the range?
        steps: {mu: mean(x)}
        formula: (new - mu) / width
        mistakes: [{formula: (new - min(x)) / width, say: That is min-max scaling. Subtract the mean.}]
      - question: What does a min-max value above 1 tell you?
        choices: [It exceeds every training value, The scaling was done wrongly, The feature is skewed, The range is less than 1]
        answer: It exceeds every training value
    hint: Every statistic comes from the four training values.
    explanation: Only the training values are sure to land between 0 and 1.
    tags: [min-max-scaling, mean-normalization-with-scaling]

  - lesson: The idea of PCA
    text: |
      Fifty features are slow to compute with and impossible to plot. But features are often **correlated**: they move together, like height and arm span, so fewer numbers could say nearly as much.

      **Principal component analysis** (PCA) describes the data with fewer dimensions while keeping as much **variance** as possible. It centers the data, and then rotates the axes:

      1. The first **principal axis** (or direction, or component) points where the centered data has the greatest variance.
      2. Each later axis takes the greatest variance that is left, at right angles (**orthogonal**) to all the earlier ones.

      Each new axis is a mixture of the original features. Keep the first few, and drop those along which the points hardly differ. Below, a point's place along the line says almost all that its two features did.

      **The trap:** expecting PCA to keep what predicts the label. It is unsupervised and never sees the labels, so a direction that it drops may be the one that separates the classes.
    plot:
      x: [-4, 4]
      y: [-4, 4]
      curves:
        data: {dots: [[-3, -2], [-2, -3], [-1, 0], [0, -1], [0, 1], [1, 0], [2, 3], [3, 2]]}
        first axis: x

  - id: what-pca-preserves
    question: PCA describes data with fewer dimensions. Which statistical quantity does it keep as much of as possible?
    typed: [variance, total variance, explained variance, variation, spread, variability, variance of the data, variance in the data]
    explanation: It drops the directions in which the points hardly differ. That makes later computation cheaper and lets you plot the data.
    tags: [pca-purpose]

  - id: pca-ignores-labels
    question: True or false? Shuffling a dataset's class labels never changes the directions that PCA finds in its features.
    choices: [True, False]
    answer: True
    explanation: PCA is unsupervised and sees only the features. So a direction that it discards may be the one that separates the classes.
    tags: [pca-purpose]

  - id: first-principal-axis
    question: Along which direction does the first principal axis of a point cloud lie?
    answer: The direction in which the centered data has the greatest variance.
    explanation: PCA rotates the axes, so that the first runs along the cloud.
    plot:
      x: [-4, 4]
      y: [-4, 4]
      curves:
        data: {dots: [[-3, -2], [-2, -3], [-1.5, 0], [0, -1.5], [0, 1.5], [1.5, 0], [2, 3], [3, 2]]}
        first axis: x
    tags: [pca-rotation]

  - id: second-principal-axis
    question: How does PCA choose its second axis, in data with many dimensions?
    choices:
      - Greatest variance at right angles to the first axis
      - Smallest variance at right angles to the first axis
      - Along the original feature with the second largest variance
      - Along the original feature with the smallest variance
    answer: Greatest variance at right angles to the first axis
    explanation: The new axes are orthogonal mixtures of the features. Each takes as much as it can of the variance that is left.
    tags: [pca-rotation]

  - id: why-pca-can-hurt-a-classifier
    question: Why can a classifier get worse after PCA, even when the kept components hold 99% of the variance?
    answer: PCA never sees the labels. The classes may differ along a direction of small variance, which it drops.
    explanation: Picture two long, thin clouds side by side. The first axis runs along them, but only the second tells them apart.
    tags: [pca-purpose, why]

  - lesson: Finding the principal directions
    text: |
      PCA need not try every direction. It reads them off a **matrix**, a grid of numbers.

      The **covariance** of two features is the sum of the products of their deviations, divided by $m-1$. It is positive if they rise together. The **covariance matrix** $C$ has each feature's variance on its **diagonal** (top left to bottom right), and the covariances elsewhere. Let the centered examples be the rows of $Z$. Its **transpose** $Z^T$ has them as columns, and the product $Z^TZ$ holds all those sums of products:

      $$C=\frac{1}{m-1}Z^TZ$$

      A **vector** is a list of numbers, and points in a direction. An **eigenvector** $v$ of $C$ is one that multiplying by $C$ only stretches: $Cv=\lambda v$. (Each entry of $Cv$ is a row of $C$ times $v$, entry by entry, added up.) The factor $\lambda$ ("lambda") is its **eigenvalue**.

      The principal directions are the eigenvectors of $C$, ordered by decreasing eigenvalue and scaled to length 1 (**unit** vectors). Each eigenvalue is the variance along its direction. For two features with variances $a$ and $d$ and covariance $b$:

      $$\lambda=\frac{a+d}{2}\pm\sqrt{\left(\frac{a-d}{2}\right)^2+b^2}$$

      If $b$ is not 0, the first direction lies along $(b,\ \lambda_1-a)$, where $\lambda_1$ is the larger eigenvalue. Divide that by its length, the root of the sum of its squared entries.

      Take $a=5$, $d=2$ and $b=2$. Then $\lambda=3.5\pm\sqrt{1.5^2+2^2}=3.5\pm2.5$, which is 6 or 1. The first direction lies along (2, 1), of length $\sqrt5$, so it is (0.894, 0.447).

      **The trap:** thinking that (-0.894, -0.447) is a different answer. A direction is defined only up to its sign: both describe the same axis.

  - id: matrix-behind-pca
    question: The principal directions of a dataset are the eigenvectors of which matrix?
    typed:
      - covariance matrix
      - covariance
      - sample covariance matrix
      - variance-covariance matrix
      - scatter matrix
      - data covariance matrix
      - covariance matrix of the data
    explanation: For centered rows $Z$ it is $\frac{1}{m-1}Z^TZ$. Its unit eigenvectors are ranked by decreasing eigenvalue.
    tags: [pca-eigenvectors]

  - id: sign-of-a-principal-direction
    question: True or false? Negating a principal direction, as from (0.6, 0.8) to (-0.6, -0.8), always gives an equally valid one.
    choices: [True, False]
    answer: True
    explanation: An eigenvector is defined only up to its sign. Both describe the same axis, and the scores along it just change sign.
    tags: [pca-eigenvectors]

  - id: meaning-of-a-pca-eigenvalue
    question: In PCA, what does an eigenvalue of the covariance matrix equal?
    choices:
      - The variance along its component
      - The standard deviation along its component
      - The mean of the data along its component
      - The share of the variance in its component
    answer: The variance along its component
    explanation: To get the share that the component explains, divide its eigenvalue by the sum of them all.
    tags: [pca-explained-variance]

  - id: work-out-a-principal-direction
    solver: pca-components
    ask: direction
    hint: Find the larger eigenvalue first.
    tags: [pca-eigenvectors]

  - lesson: Keeping the first components
    text: |
      Two questions remain: how many components should you keep, and what are an example's new features?

      The eigenvalues add up to the total variance of the features. So component $k$ **explains** this share of it:

      $$\text{share}_k=\frac{\lambda_k}{\sum_j\lambda_j}$$

      Keep components, largest first, until their shares add up to enough. The eigenvalues 6, 3 and 1 have a total of 10, and running shares of 60%, 90% and 100%. To keep 80% of the variance you need two components.

      An example's new feature is its **score**: how far it lies along a principal direction. Center the point $x$ with the data's mean $\mu$, and take its **dot product** with the unit direction $v$. A dot product, written $v^Tx$, multiplies matching entries and adds them up.

      $$\text{score}=v^T(x-\mu)$$

      Take $x=(7, 6)$, $\mu=(2, 1)$ and a direction along (3, 4). That has length 5, so $v=(0.6, 0.8)$. The centered point is (5, 5), and the score is $0.6\cdot5+0.8\cdot5=7$.

      Keeping only the first $k$ scores of each example reduces the data to $k$ dimensions.

      **The trap:** skipping a step. Without centering you would get 9 here, and with the direction left at length 5 you would get 35.

  - id: explained-share-formula
    question: A covariance matrix has the eigenvalues $a>b>c$. Write the share of the variance that the first two components explain together, in $a$, $b$ and $c$.
    expression: (a + b)/(a + b + c)
    variables: {a: {from: 6, to: 9}, b: {from: 3, to: 5}, c: {from: 0.5, to: 2}}
    mistakes:
      - {formula: (a^2 + b^2)/(a^2 + b^2 + c^2), say: The eigenvalues are variances already. Do not square them.}
      - {formula: a/(a + b + c), say: That is the first component alone.}
    hint: What is the total variance?
    explanation: Each eigenvalue is the variance along its component, and together they make the total.
    tags: [pca-explained-variance]

  - id: components-for-ninety-percent
    question: A covariance matrix has the eigenvalues 12, 5, 2, 0.6 and 0.4. What is the smallest number of principal components that keeps at least 90% of the variance?
    number: 3
    hint: Add up all the eigenvalues first.
    explanation: The total is 20, so the running shares are 60%, 85% and 95%.
    tags: [pca-explained-variance]

  - id: work-out-explained-variance
    solver: pca-components
    ask: share
    hint: Find the total variance first.
    tags: [pca-explained-variance]

  - id: pca-score-formula
    question: Data has the mean $(\mu_1, \mu_2)$. Write the score of the point $(x_1, x_2)$ on the unit principal direction $(v_1, v_2)$, using `x1`, `x2`, `mu1`, `mu2`, `v1` and `v2`.
    expression: v_1*(x_1 - mu_1) + v_2*(x_2 - mu_2)
    mistakes:
      - {formula: v_1*x_1 + v_2*x_2, say: Center the point first.}
    hint: It is a dot product.
    explanation: That is $v^T(x-\mu)$. Center the point, then measure how far it lies along $v$. Keeping the first $k$ scores reduces it to $k$ dimensions.
    tags: [pca-projection]

  - id: work-out-a-pca-score
    solver: pca-projection
    ask: score
    hint: Center the point, and check whether the direction has length 1.
    tags: [pca-projection]

  - id: problem-pca-from-the-covariance
    question: Two features have the means {{mu}}, the variances {{a}} and {{d}}, and the covariance {{b}}.
    given:
      shape:
        one_of:
          - {a: 7, d: 4, b: 2}
          - {a: 3, d: 6, b: 2}
          - {a: 9, d: 6, b: -2}
          - {a: 5, d: 8, b: -2}
          - {a: 10, d: 4, b: 4}
          - {a: 5, d: 11, b: 4}
          - {a: 12, d: 6, b: -4}
          - {a: 11, d: 3, b: 3}
          - {a: 4, d: 12, b: 3}
          - {a: 13, d: 5, b: -3}
      mu: {from: 1, to: 5, size: 2}
      x: {from: 0, to: 9, size: 2}
    require: [all(x != mu), abs(score) > 0.5]
    parts:
      - question: Give the eigenvalues of the covariance matrix, the larger first.
        name: lam
        marks: 2
        steps: {middle: (a + d) / 2, reach: sqrt(((a - d) / 2)^2 + b^2)}
        formula: '[middle + reach, middle - reach]'
        mistakes: [{formula: '[max(a, d), min(a, d)]', say: Those are the variances along the old axes.}]
      - question: What share of the variance does the first component explain?
        formula: max(lam) / sum(lam)
        mistakes: [{formula: min(lam) / sum(lam), say: The first component has the larger eigenvalue.}]
      - question: Give the first principal direction as a unit vector whose first entry is positive.
        name: v
        marks: 2
        steps: {u: '[b, max(lam) - a]'}
        formula: sign(b) * u / norm(u)
      - question: What is the score of the point {{x}} on that direction?
        name: score
        steps: {centered: x - mu}
        formula: dot(v, centered)
        tolerance: 0.01
        mistakes: [{formula: 'dot(v, x)', say: Center the point first.}]
    hint: The two eigenvalues lie equally far above and below the mean of the two variances.
    explanation: As a check, the eigenvalues add up to the total variance, {{a + d}}.
    tags: [pca-eigenvectors, pca-explained-variance, pca-projection]
