title: Missing values, scaling and PCA
description: Why values go missing and how to fill them, ways to scale features, and principal components.
lenient: true

cards:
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
    explanation: A marker should be a value that cannot occur naturally. The others could all be real readings.
    tags: [constant-imputation]

  - id: pandas-fill-with-the-mean
    question: In pandas, write an expression for the Series `s` with its gaps filled by its own mean.
    code:
      - s.fillna(s.mean())
      - s.fillna(value=s.mean())
      - s.fillna(np.mean(s))
      - s.fillna(np.nanmean(s))
    explanation: The mean is taken over the observed values only, so filling leaves it unchanged.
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
    tags: [statistic-imputation]

  - id: model-based-imputation-steps
    question: Put the steps of model-based imputation in order.
    order:
      - Choose the incomplete column as the target
      - Select the rows in which the target is known
      - Fit a regression of the target on the other columns
      - Predict the missing entries
    explanation: Each gap gets a value that suits its own row. A tall person's missing weight is filled in higher than a short person's.
    tags: [model-based-imputation]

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

  - id: why-scale-features
    question: A model compares people by the distance between their (age in years, income in euros) points. Why scale the features first?
    answer: Otherwise income swamps age, only because its numbers are larger.
    explanation: A gap of 100 euros would count for more than one of 50 years. Scaling brings features to comparable magnitudes.
    tags: [scaling-purpose]

  - id: shape-after-z-scoring
    question: A column is strongly skewed to the right. What shape has its distribution after z-score scaling?
    choices: [Skewed as before, Normal, Uniform, Skewed but less strongly]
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

  - id: z-score-formula
    cloze: In a column with mean $\mu$ and standard deviation $\sigma$, the z-score of $x$ is {{c1::$(x-\mu)/\sigma$}}.
    explanation: It counts standard deviations from the mean. With mean 60 and deviation 10, a mark of 45 has a z-score of -1.5.
    tags: [z-score-scaling]

  - id: moments-after-z-scoring
    question: A column has mean 50 and standard deviation 8. Give its mean and its standard deviation after z-score scaling.
    number: [0, 1]
    explanation: Subtracting the mean moves it to 0, and dividing by the standard deviation makes that 1, whatever they were before.
    tags: [z-score-scaling]

  - id: pandas-z-scores
    question: Write an expression that turns every column of the numeric frame `df` into z-scores. Use pandas methods with their defaults, and no `apply`.
    code:
      - (df - df.mean()) / df.std()
      - (df - df.mean(axis=0)) / df.std(axis=0)
      - df.sub(df.mean()).div(df.std())
    explanation: Both `mean` and `std` give one value per column, and the arithmetic lines them up by column name.
    tags: [z-score-scaling]

  - id: work-out-a-sample-z-score
    solver: z-score
    ask: z
    with: {ddof: 1}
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
    explanation: The squared deviations from the mean add up to 8. The population version is $\sqrt{8/2}$ and the sample version is $\sqrt{8/1}$.
    tags: [sample-vs-population-std]

  - id: work-out-a-population-z-score
    solver: z-score
    ask: z
    with: {ddof: 0}
    tags: [sample-vs-population-std, z-score-scaling]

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

  - id: pandas-min-max
    question: Write an expression that scales every column of the numeric frame `df` to run from 0 to 1. Use pandas methods, and no `apply`.
    code:
      - (df - df.min()) / (df.max() - df.min())
      - (df - df.min(axis=0)) / (df.max(axis=0) - df.min(axis=0))
      - df.sub(df.min()).div(df.max() - df.min())
    explanation: Subtracting the minimum makes each column start at 0, and dividing by the range makes it end at 1.
    tags: [min-max-scaling]

  - id: work-out-min-max-scaling
    solver: range-scaling
    ask: scaled
    with: {variant: min-max}
    tags: [min-max-scaling]

  - id: ends-after-dividing-by-the-range
    question: A feature runs from 100 to 150. Each value is divided by the feature's range, with nothing subtracted. Give the new minimum and maximum.
    number: [2, 3]
    explanation: The range is 50. The result always spans an interval of width 1, but that interval need not be $[0, 1]$.
    tags: [range-scaling]

  - id: work-out-range-scaling
    solver: range-scaling
    ask: scaled
    with: {variant: range}
    tags: [range-scaling]

  - id: moments-after-centering
    question: A feature has mean 40 and standard deviation 5. Give its mean and its standard deviation after its mean is subtracted from every value.
    number: [0, 5]
    explanation: Centering slides all the values by the same amount, so their spread is unchanged. Some courses call it mean normalization.
    tags: [mean-centering]

  - id: work-out-centering
    solver: range-scaling
    ask: scaled
    with: {variant: centering}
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
    explanation: Subtract the mean and divide by the range, {{width}}. Dividing by the standard deviation instead would give the z-score.
    tags: [mean-normalization-with-scaling]

  - id: work-out-mean-normalization
    solver: range-scaling
    ask: scaled
    with: {variant: mean-normalization}
    tags: [mean-normalization-with-scaling]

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
      - Greatest correlation with the first axis
    answer: Greatest variance at right angles to the first axis
    explanation: The new axes are orthogonal mixtures of the features. Each takes as much as it can of the variance that is left.
    tags: [pca-rotation]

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
    explanation: For centered rows $X_c$ it is $\frac{1}{m-1}X_c^TX_c$. Its unit eigenvectors are ranked by decreasing eigenvalue.
    tags: [pca-eigenvectors]

  - id: sign-of-a-principal-direction
    question: True or false? Negating a principal direction, as from (0.6, 0.8) to (-0.6, -0.8), always gives an equally valid one.
    choices: [True, False]
    answer: True
    explanation: An eigenvector is defined only up to its sign. Both describe the same axis, and the scores along it just change sign.
    tags: [pca-eigenvectors]

  - id: work-out-a-principal-direction
    solver: pca-components
    ask: direction
    tags: [pca-eigenvectors]

  - id: meaning-of-a-pca-eigenvalue
    question: In PCA, what does an eigenvalue of the covariance matrix equal?
    choices:
      - The variance along its component
      - The standard deviation along its component
      - The mean of the scores on its component
      - The share of variance in its component
    answer: The variance along its component
    explanation: To get the share that the component explains, divide its eigenvalue by the sum of them all.
    tags: [pca-explained-variance]

  - id: components-for-ninety-percent
    question: A covariance matrix has the eigenvalues 12, 5, 2, 0.6 and 0.4. What is the smallest number of principal components that keeps at least 90% of the variance?
    number: 3
    explanation: The total is 20, so the running shares are 60%, 85% and 95%.
    tags: [pca-explained-variance]

  - id: work-out-explained-variance
    solver: pca-components
    ask: share
    tags: [pca-explained-variance]

  - id: pca-score-formula
    cloze: For data with mean $\mu$, the score of a point $x$ on the unit principal direction $v$ is {{c1::$v^T(x-\mu)$}}.
    explanation: Center the point, then measure how far it lies along $v$. Keeping the first $k$ scores reduces it to $k$ dimensions.
    tags: [pca-projection]

  - id: work-out-a-pca-score
    solver: pca-projection
    ask: score
    tags: [pca-projection]
