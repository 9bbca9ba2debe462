title: Overfitting and regularization
description: Overfitting and underfitting, bias and variance, learning curves and ridge regression.
lenient: true

cards:
  - lesson: Overfitting and underfitting
    text: |
      A model is useful only if it works on new data, and data that has shaped it cannot judge it fairly. So we split the data in three:

      - The **training set** is used to fit the parameters.
      - The **validation set** is used to choose hyperparameters, features and models.
      - The **test set** gives one final estimate of performance.

      A model can fail in two ways. It **underfits** when it cannot represent the trend, because it is too rigid or has too few informative features. It then does poorly on the training data and on new data alike. A straight line through U-shaped data is the classic case.

      It **overfits** when it follows the accidents and outliers of its training set. It does well there, and poorly on new data. That happens when it is too flexible for the amount of data: a wiggly curve can chase 10 points, but 10,000 pin it down.

      In the plot, seven points scatter around a rising line. A constant would underfit. The polynomial of degree 6 overfits: it hits every point, and swings far from the trend to do so.

      Of two models that perform equally well, prefer the simpler. This principle is **Occam's razor**.

      **The trap:** thinking that only a perfect fit is overfitted. The sign is the gap, as in 5% training error against 30% validation error.
    plot:
      x: [-3, 3]
      curves:
        trend: x
        degree 6: x+1-(136/45)*x^2+(10/9)*x^4-(4/45)*x^6
        data: {dots: [[-3, -4], [-2, -1], [-1, -2], [0, 1], [1, 0], [2, 3], [3, 2]]}

  - id: jobs-of-the-three-sets
    cloze: In a three-way split, the training set is used to {{c1::fit the parameters}}, the validation set to {{c2::choose hyperparameters, features and models}}, and the test set to {{c3::give one final estimate of performance}}.
    explanation: Data that has shaped a model cannot judge it fairly, so each stage needs data of its own.
    tags: [three-way-split]

  - id: overfitting-name
    question: A model has memorized the quirks and outliers of its training set. It scores 99% there and 70% on new data. What is this called?
    typed: [overfitting, overfit, overfitted, high variance, overfits, it overfits, overtraining]
    reject: [underfitting]
    explanation: Such noise differs in every sample, so whatever was learned from it is wrong elsewhere. This is also called high variance.
    tags: [overfitting]

  - id: overfit-without-a-perfect-fit
    question: True or false? A model is overfitted only once it makes no errors on its training set.
    choices: [True, False]
    answer: False
    explanation: The sign is the gap. A model with 4% training error and 25% validation error is badly overfitted, though its fit is not perfect.
    tags: [overfitting]

  - id: likeliest-to-overfit
    question: Which polynomial fit to noisy data is most likely to overfit?
    choices:
      - Degree 12 on 15 points
      - Degree 12 on 15,000 points
      - Degree 1 on 15 points
      - Degree 1 on 15,000 points
    answer: Degree 12 on 15 points
    explanation: Overfitting comes from too much flexibility for the amount of data. With 13 parameters for 15 points, the curve can bend to each accident.
    tags: [overfitting-causes]

  - id: how-underfitting-shows
    question: How does an underfitted model perform?
    choices:
      - Poorly on training data and poorly on new data
      - Well on training data and poorly on new data
      - Poorly on training data and well on new data
      - Well on training data and equally well on new data
    answer: Poorly on training data and poorly on new data
    explanation: It cannot represent the trend, so it fails even on the data it was fitted to. Doing well there and failing only on new data is overfitting.
    tags: [underfitting]

  - id: line-through-curved-data
    question: A straight line is fitted to plenty of U-shaped data and misses badly. Name this fault of fit.
    typed: [underfitting, underfit, underfitted, high bias, bias, underfits, it underfits]
    reject: [overfitting]
    explanation: The model is too rigid for the trend. It needs a feature such as $x^2$.
    tags: [underfitting-causes]

  - id: occams-razor-name
    question: Which principle says that, of two models that perform equally well, you should prefer the simpler?
    typed: ["Occam's razor", "Ockham's razor", Occam, Ockham, Occam razor, parsimony, principle of parsimony, law of parsimony]
    explanation: Complexity that buys no performance only adds ways to fit noise. The razor breaks ties; it does not favour a simple model that does worse.
    tags: [occams-razor]

  - lesson: Bias, variance and noise
    text: |
      Your training set is one sample of many that you might have drawn. Imagine retraining on each of them, and collecting the predictions at one input. They can be off in two ways, and the data adds a third.

      - **Bias** is the gap between the mean prediction and the truth. It is the error that the models share, and has nothing to do with the bias term $b$.
      - **Variance** is the scatter of the predictions: their mean squared distance from their own mean.
      - **Noise** is the part of the target that the features cannot predict. No model and no amount of data removes it, so it is also called **irreducible error**. It is measured as a variance too.

      The **expected** squared error on new data, its average over training sets and targets, is made of just these three:

      $$\text{expected error}=\text{bias}^2+\text{variance}+\text{noise}$$

      **Example.** The truth is 5, the noise variance is 1, and three models predict 4, 7 and 10. Their mean is 7, so the bias is 2. The variance is $(9+0+9)/3=6$, dividing by the number of models. The expected error is $4+6+1=11$.

      Underfitting is **high bias**. A straight line fitted to a curve barely changes from sample to sample, and always misses in the same way: high bias, low variance. Overfitting is **high variance**. A polynomial of high degree can take the true shape, but it swings between the points to hit their noise, differently for each sample: low bias, high variance.

      **The trap:** squaring all three, or none. The bias is squared, but the variance and the noise are in squared units already.

  - id: what-bias-means
    question: You retrain a model on many datasets from one source and collect its predictions at one input. What is its bias there?
    choices:
      - The gap between the mean prediction and the truth
      - The scatter of the predictions around their own mean
      - The gap between the best and the mean of the predictions
      - The scatter of the labels around the true mean
    answer: The gap between the mean prediction and the truth
    explanation: Bias is the error that averaging over datasets does not remove. The scatter of the predictions is variance, and that of the labels is noise.
    tags: [bias-and-variance-meaning]

  - id: scattered-but-centred
    question: The true value is 10. Retrained on four datasets, a model predicts 2, 18, 5 and 15. How would you describe it?
    choices:
      - Low bias, high variance
      - High bias, low variance
      - Low bias, low variance
      - High bias, high variance
    answer: Low bias, high variance
    explanation: The predictions average exactly 10, but they scatter widely. Predictions of 4, 4, 5 and 4 would show high bias and low variance.
    tags: [bias-and-variance-meaning]

  - id: floor-under-the-error
    question: With the features fixed, which part of the expected squared error can no model and no amount of data remove?
    typed:
      - noise
      - irreducible noise
      - irreducible error
      - noise variance
      - noise term
      - irreducible
      - Bayes error
      - random noise
      - label noise
      - variance of the noise
      - aleatoric uncertainty
    explanation: Noise is the part of the target that the features cannot predict. Two houses with identical features still sell for different prices.
    tags: [irreducible-noise]

  - id: error-decomposition-formula
    question: At one input a model has bias $b$ and variance $v$, and the noise variance is $n$. Give its expected squared error on new data. Use `b`, `v` and `n`.
    expression: b^2 + v + n
    mistakes:
      - {formula: b + v + n, say: The bias has to be squared.}
      - {formula: b^2 + v, say: You left out the noise.}
      - {formula: b^2 + v^2 + n^2, say: Variances are in squared units already.}
      - {formula: b^2 + v + n^2, say: The noise is given as a variance already.}
    hint: Every term must be in squared units.
    explanation: Bias is squared because it is a signed distance. Variance and noise (itself a variance) are already in squared units.
    tags: [bias-variance-decomposition]

  - id: error-from-three-parts
    question: At one input a model has bias {{bias}} and variance {{variance}}, and the noise variance is {{noise}}. What is its expected squared error there?
    given:
      bias: {one_of: [-4, -3, -2, 2, 3, 4]}
      variance: {from: 2, to: 9}
      noise: {from: 1, to: 5}
    steps: {squared: bias * bias}
    formula: squared + variance + noise
    mistakes:
      - {formula: bias + variance + noise, say: The bias has to be squared.}
      - {formula: squared + variance, say: You left out the noise.}
    hint: One of the three is not yet in squared units.
    explanation: Add the squared bias, {{squared}}, to the variance and the noise.
    tags: [bias-variance-decomposition]

  - id: work-out-expected-error
    solver: bias-variance
    ask: error
    hint: Start with the mean of the predictions.
    tags: [bias-and-variance-meaning, bias-variance-decomposition]

  - id: high-degree-profile
    question: A degree-15 polynomial is fitted to 20 noisy points from a gentle curve. What do you expect of it?
    choices:
      - Low bias, high variance
      - High bias, low variance
      - Low bias, low variance
      - High bias, high variance
    answer: Low bias, high variance
    explanation: It can take the true shape, but it also chases the noise, so another 20 points would give a very different curve.
    tags: [high-degree-polynomials]

  - id: exact-fit-swings
    question: A degree-6 polynomial hits all 7 noisy points of a flat trend. Why may it still predict badly?
    answer: To hit the noise it must swing between the points.
    explanation: The swings differ with every sample, which is high variance.
    plot:
      x: [-3, 3]
      curves:
        degree 6: 1-(136/45)*x^2+(10/9)*x^4-(4/45)*x^6
        data: {dots: [[-3, -1], [-2, 1], [-1, -1], [0, 1], [1, -1], [2, 1], [3, -1]]}
    tags: [high-degree-polynomials, overfitting-causes, why]

  - id: low-degree-profile
    question: A straight line is fitted to 200 points from a strongly curved trend. What do you expect of it?
    choices:
      - Low bias, high variance
      - High bias, low variance
      - Low bias, low variance
      - High bias, high variance
    answer: High bias, low variance
    explanation: Another 200 points would give nearly the same line, and it would miss the curve in the same way.
    tags: [low-degree-polynomials]

  - id: problem-splitting-the-error
    question: A model is retrained on four datasets, and predicts ${{p}}$ at one input. The true value there is {{truth}}, and the noise variance is {{noise}}.
    given:
      p: {from: 4, to: 16, size: 4}
      truth: {from: 7, to: 13}
      noise: {from: 1, to: 3}
    require: [sum(p) % 4 == 0, abs(bias) >= 2, abs(bias) <= 3, variance > bias^2]
    parts:
      - question: Find the bias, as the mean prediction minus the truth.
        name: bias
        steps: {centre: mean(p)}
        formula: centre - truth
        mistakes:
          - {formula: truth - centre, say: Subtract the truth from the mean prediction.}
        hint: Average the predictions first.
      - question: Find the variance of the predictions, dividing by 4.
        name: variance
        steps: {deviations: p - mean(p)}
        formula: sum(deviations^2) / 4
        mistakes:
          - {formula: mean((p - truth)^2), say: 'Measure from the mean prediction, not from the truth.'}
          - {formula: sum(deviations^2) / 3, say: 'Divide by the number of models, 4.'}
        hint: Measure each prediction from their mean.
        marks: 2
      - question: Find the expected squared error on a new target.
        formula: bias^2 + variance + noise
        mistakes:
          - {formula: bias + variance + noise, say: The bias has to be squared.}
          - {formula: bias^2 + variance, say: You left out the noise.}
        hint: There are three terms, all in squared units.
      - question: What expected squared error would the best possible model of these features have?
        formula: noise
        mistakes:
          - {formula: 0 * noise, say: Even a perfect model cannot predict the noise.}
        hint: Which terms depend on the model?
    hint: Start with the mean of the predictions.
    explanation: Bias and variance belong to the model. The noise belongs to the data, and sets a floor under the error.
    tags: [bias-variance-decomposition, bias-and-variance-meaning, irreducible-noise]

  - lesson: Reading the two errors
    text: |
      You have just one dataset, so you cannot watch the predictions scatter. To tell bias from variance, make two comparisons. Is the training error far above what is achievable? That is bias. Is the validation error far above the training error? That is variance.

      **Example.** Suppose that about 4% error is achievable.

      | Training | Validation | Diagnosis |
      | ---: | ---: | --- |
      | 4% | 20% | High variance |
      | 18% | 19% | High bias |
      | 18% | 35% | Both |
      | 4% | 5% | A good fit |

      Now vary the flexibility, say the degree of a polynomial. Training error keeps falling as the degree grows. Validation error typically falls and then rises, in a U. To the left of its bottom the model underfits, and to the right it overfits. Choose the bottom.

      **The trap:** being impressed by zero training error on a tiny set. A polynomial of degree $d$ has $d+1$ coefficients, so it can pass through any $d+1$ points with distinct inputs. A line can hit any two, and a quadratic any three; further points lie on it only by luck.
    plot:
      x: [1, 10]
      y: [0, 1]
      x_label: degree
      y_label: error
      curves: {training: 0.8/x, validation: 0.8/x+0.05+0.007*x^2}

  - id: diagnose-a-wide-gap
    question: Training error is 2% and validation error is 19%. About 2% is achievable. What is the diagnosis?
    choices: [High variance, High bias, High bias and high variance, A good fit]
    answer: High variance
    explanation: The model fits what it has seen and fails on the rest. The low training error rules out high bias.
    tags: [diagnose-bias-variance]

  - id: diagnose-two-high-errors
    question: Training error is 21% and validation error is 22%. About 2% is achievable. What is the diagnosis?
    choices: [High variance, High bias, High bias and high variance, A good fit]
    answer: High bias
    explanation: The model fails even on its own training data, so it underfits. The small gap shows that variance is not the trouble.
    tags: [diagnose-bias-variance]

  - id: diagnose-two-errors-near-the-floor
    question: Training error is 14% and validation error is 15%. The labels are so noisy that about 14% is the best achievable. What is the diagnosis?
    choices: [High variance, High bias, High bias and high variance, A good fit]
    answer: A good fit
    explanation: An error is high only next to what is achievable. The training error is at that floor, and the gap is small.
    tags: [diagnose-bias-variance]

  - id: error-against-degree
    question: Sketch training and validation error as the polynomial degree grows.
    answer: Training error keeps falling. Validation error falls, then rises.
    explanation: Left of the bottom of the U is underfitting; right of it, overfitting.
    plot:
      x: [1, 10]
      y: [0, 1]
      x_label: degree
      y_label: error
      curves: {training: 0.8/x, validation: 0.8/x+0.05+0.007*x^2}
    tags: [error-vs-complexity]

  - id: right-of-the-u
    question: Going from polynomial degree 6 to 9 lowers the training error and raises the validation error. Name the fault of the degree-9 model.
    typed:
      - overfitting
      - overfit
      - overfits
      - overfitted
      - it overfits
      - it is overfitting
      - high variance
      - fitting noise
      - fitting the noise
      - overfitting the data
      - overfitting the training data
    reject: [underfitting]
    explanation: It lies to the right of the bottom of the validation U, where extra flexibility is spent on noise.
    tags: [error-vs-complexity]

  - id: points-a-polynomial-can-hit
    question: What is the largest number of points with distinct inputs that a polynomial of degree 4 can always pass through exactly?
    number: 5
    hint: Count its coefficients.
    explanation: Degree $d$ gives $d+1$ coefficients, enough for any $d+1$ such points. So zero training error on a tiny set says little.
    tags: [tiny-training-set]

  - id: quadratic-through-five-points
    question: True or false? A quadratic can pass exactly through any five points with distinct inputs.
    choices: [True, False]
    answer: False
    explanation: It has three coefficients, so three points use up its freedom. Further points lie on it only by luck.
    tags: [tiny-training-set]

  - lesson: Learning curves
    text: |
      More data is costly. Would it help? A **learning curve** tells you before you pay. Refit the model on larger and larger subsets, and plot the training and validation errors against the **training set size**.

      At the left end, every model looks alike. A few examples are easy to fit and too few to learn from, so training error is low and validation error is high. As the set grows, training error tends to rise, since many examples cannot be memorized, and validation error falls. The right end gives the diagnosis.

      - **High bias:** the two soon level off, close together and far above the goal. The model's form is the limit. It cannot fit the data that it has, so more will change little.
      - **High variance:** training error creeps up and validation error keeps falling, with a clear but narrowing gap. More data is likely to help.

      **Example.** The goal is 5%. Errors of 2% and 16% leave a gap for data to close. Errors of 20% and 21% do not. The plot shows the second kind.

      **The trap:** expecting more data to cure everything. It closes the gap, but does not lower the training error.
    plot:
      x: [1, 100]
      y: [0, 40]
      x_label: examples
      y_label: error in %
      curves: {training: 20*(1-exp(-x/10)), validation: 21+19*exp(-x/10), goal: 5}

  - id: learning-curve-horizontal-axis
    question: A learning curve is drawn to see whether more data would help. It plots training and validation error against what?
    choices: [Training set size, Polynomial degree, Learning rate, Regularization strength]
    answer: Training set size
    explanation: The model is refitted on larger and larger subsets. How the two errors move tells high bias from high variance.
    tags: [learning-curve-small-sample]

  - id: learning-curve-left-end
    question: Why can the left end of a learning curve, with only a few examples, not tell high bias from high variance?
    answer: Both kinds of model show low training error and high validation error there.
    explanation: Even a straight line fits two points exactly, and no model generalizes from two points.
    tags: [learning-curve-small-sample, why]

  - id: learning-curve-for-high-bias
    question: Sketch a high-bias model's errors against training set size.
    answer: Training and validation error soon level off, close together and high.
    explanation: The model's form is the limit, so more examples change little.
    plot:
      x: [1, 100]
      y: [0, 1]
      x_label: examples
      y_label: error
      curves: {training: 0.55*(1-exp(-x/8)), validation: 0.62+0.38*exp(-x/8), goal: 0.15}
    tags: [learning-curve-high-bias]

  - id: read-flat-learning-curves
    question: From 1,000 examples to 50,000, training and validation error both stay near 30%, far above the goal. What does that show?
    choices: [High bias, High variance, Too few examples, A good fit]
    answer: High bias
    explanation: Errors that have met and levelled off at a high value mean that the model is too rigid. High variance would leave a gap between them.
    tags: [learning-curve-high-bias]

  - id: learning-curve-for-high-variance
    question: Sketch a high-variance model's errors against training set size.
    answer: Training error creeps up and validation error keeps falling.
    explanation: The gap is clear but narrowing, so more examples should help.
    plot:
      x: [1, 100]
      y: [0, 1]
      x_label: examples
      y_label: error
      curves: {training: 0.2*x/(x+60), validation: 0.2+0.8*40/(x+40)}
    tags: [learning-curve-high-variance]

  - id: training-error-rises-with-data
    question: True or false? A flexible model's training error tends to fall as its training set grows.
    choices: [True, False]
    answer: False
    explanation: It tends to rise, since a few examples can be memorized and many cannot. It is the validation error that falls.
    tags: [learning-curve-high-variance]

  - id: who-gains-from-more-data
    question: The goal is 3% error. Which model is likely to gain most from ten times as many training examples?
    choices:
      - Training error 1%, validation error 15%
      - Training error 15%, validation error 16%
      - Training error 30%, validation error 30%
      - Training error 3%, validation error 4%
    answer: Training error 1%, validation error 15%
    explanation: More data closes the gap between the two errors. It does not lower the training error, so a model with no gap gains little.
    tags: [when-more-data-helps]

  - id: more-data-and-bias
    question: Why does more training data do little for a high-bias model?
    answer: Its limit is its form. It cannot even fit the data that it already has.
    explanation: A straight line fitted to a million points on a parabola is still a straight line.
    tags: [when-more-data-helps, why]

  - lesson: Regularization and ridge regression
    text: |
      A curve that swings wildly needs large weights. So we can calm a flexible model by making large weights expensive. **Regularization** adds a **penalty** on their size to the cost. Nobody sets a limit for each weight: the optimizer trades fit against size.

      The **L2 penalty** is the sum of the squared weights, and linear regression with it is **ridge regression**. (A penalty on absolute values, L1, gives the **lasso**.) The sum starts at $j=1$, so the intercept is free:

      $$J=\frac{1}{2m}\left(\sum_{i=1}^m(\hat y_i-y_i)^2+\lambda\sum_{j=1}^n\theta_j^2\right)$$

      The hyperparameter $\lambda\ge 0$ (lambda) is the **regularization strength**. At 0 this is plain least squares, which has the lowest training error possible with these features. As $\lambda$ grows, training error rises and variance falls, so validation error typically falls at first and then rises. A huge $\lambda$ drives every weight but the intercept towards 0. The model then predicts the mean training target for every input, and underfits.

      **Example.** Two examples have errors of 1 and $-3$, with $\theta=[5,\ 2,\ -1]$ and $\lambda=2$. The squared errors add up to 10, and the penalty is $2\cdot(4+1)=10$. So $J=(10+10)/4=5$.

      **The trap:** reporting the penalty. It is only a training device. For a validation or test error, keep the trained weights and leave the penalty out. Errors of 1 and $-3$ on two test examples give $10/4=2.5$.

      $$J_{test}=\frac{1}{2m_{test}}\sum_i(\hat y_i-y_i)^2$$

  - id: how-regularization-works
    question: How does regularization normally keep a model's weights small?
    choices:
      - A penalty on their size is added to the cost
      - An allowed interval is chosen by hand for each weight
      - The learning rate is lowered at each step
      - The largest weights are deleted after training
    answer: A penalty on their size is added to the cost
    explanation: No one sets limits weight by weight. The optimizer itself trades fit against size, so a weight grows only if it earns its cost.
    tags: [regularization]

  - id: ridge-name
    question: Linear regression with a penalty on the sum of the squared weights has a name of its own. What is it?
    typed:
      - ridge regression
      - ridge
      - Tikhonov regularization
      - L2 regularization
      - L2 regularisation
      - L2-regularized linear regression
      - L2
      - L2-regularized regression
      - L2 regression
      - weight decay
    reject: [lasso, L1]
    explanation: Ridge uses the L2 penalty, $\sum_j \theta_j^2$. A penalty on absolute values (L1) gives the lasso.
    tags: [ridge-regression]

  - id: ridge-cost-formula
    question: |
      A model has the intercept $\theta_0$ and the weights $\theta_1$ and $\theta_2$. Ridge regression of strength $\lambda$ minimizes
      $$J=\frac{1}{2m}\left(\sum_{i=1}^m(\hat y_i-y_i)^2+P\right)$$
      Give the penalty $P$. Write `lambda`, `theta_1` and so on.
    expression: lambda*(theta_1^2 + theta_2^2)
    variables: [lambda, theta_0, theta_1, theta_2]
    mistakes:
      - {formula: lambda*(theta_0^2 + theta_1^2 + theta_2^2), say: The intercept is not penalized.}
      - {formula: lambda*(abs(theta_1) + abs(theta_2)), say: That is the lasso's penalty. Ridge squares the weights.}
    explanation: In general it is $\lambda\sum_{j=1}^n \theta_j^2$, which leaves the intercept $\theta_0$ free. Squaring makes large weights the dearest.
    tags: [ridge-regression]

  - id: work-out-a-ridge-cost
    question: In this ridge model, $\theta$ lists the intercept $\theta_0$ first.
    solver: squared-error-cost
    ask: cost
    with: {lam: 2}
    hint: Add up the squared errors, and then decide which parameters are penalized.
    tags: [ridge-regression, intercept-not-penalized]

  - id: regularization-costs-training-fit
    question: True or false? Compared with the exact least-squares fit, a well-chosen ridge penalty can give a lower squared error on the training set.
    choices: [True, False]
    answer: False
    explanation: Least squares already has the least training error possible. Ridge gives up some of that fit for lower variance, which can pay on new data.
    tags: [regularization]

  - id: huge-lambda-prediction
    question: As $\lambda$ grows huge, what does ridge regression (intercept not penalized) come to predict?
    choices:
      - The mean training target, for every input
      - Exactly zero, whatever the input
      - The same as ordinary least squares
      - The nearest training target, for every input
    answer: The mean training target, for every input
    explanation: Every slope is driven towards 0 and only the intercept is left. The best constant is the mean, so the model underfits.
    tags: [regularization-strength]

  - id: error-against-lambda
    question: Sketch training and validation error as the penalty $\lambda$ grows.
    answer: Training error rises. Validation error typically falls, then rises.
    explanation: At $\lambda=0$ nothing restrains overfitting; a huge $\lambda$ underfits.
    plot:
      x: [0, 10]
      y: [0, 1]
      x_label: lambda
      y_label: error
      curves: {training: 0.05+0.8*x^2/(x^2+30), validation: 0.11+0.8*x^2/(x^2+30)+0.65*exp(-x)}
    tags: [regularization-strength]

  - id: test-error-has-no-penalty
    question: Ridge regression was trained with $\lambda=10$. How is its test error $J_{test}$ computed?
    choices:
      - With the trained weights, leaving out the penalty
      - With the trained weights, adding in the penalty
      - With weights refitted on the test set, leaving out the penalty
      - With weights refitted on the test set, adding in the penalty
    answer: With the trained weights, leaving out the penalty
    explanation: Test error measures only how far predictions miss on unseen data. The penalty is a training device, and refitting would make the data seen.
    tags: [regression-test-error]

  - id: work-out-a-regression-test-error
    question: A ridge model was trained with $\lambda=5$, and its slope is 2. You want to report its test error $J$ on these unseen examples.
    solver: squared-error-cost
    ask: cost
    hint: Decide first whether the penalty belongs in a test error.
    explanation: The penalty is a training device and no part of the test error, so $\lambda$ and the slope are not needed.
    tags: [regression-test-error]

  - lesson: Choosing the cure
    text: |
      The model is not good enough. What next? Diagnose first, because most cures for one fault make the other worse.

      | | High bias | High variance |
      | --- | --- | --- |
      | Training error | High | Low |
      | Validation error | About as high | Much higher |
      | Features | Add informative ones | Use fewer |
      | Polynomial terms | Add some | Drop some |
      | Strength $\lambda$ | Lower it | Raise it |
      | More examples | Little use | Likely to help |

      Bias falls when the model can express more. Variance falls with more data, or with less freedom. Training for longer only fits the training set more closely, and copies of old examples are no new data.

      If no more data can be had, overfitting has two cures. Discard features, by hand or with a selection algorithm, when most are useless. Keep them all and shrink their weights by regularization when each helps a little.

      **Example.** The goal is 5% error. At $\lambda=0$ the training and validation errors are 1% and 17%: high variance, so raise $\lambda$. At 100 they are 20% and 21%: high bias, so come back. At 1 they are 5% and 7%. Take the $\lambda$ with the lowest validation error.

      **The trap:** always blaming high bias on a rigid model. The most flexible model underfits if its features do not hold the answer.

  - id: next-step-after-a-wide-gap
    question: Training error is 2% and validation error is 19%. What do you try next?
    choices:
      - Increase the regularization strength
      - Decrease the regularization strength
      - Add higher polynomial terms
      - Train for many more iterations
    answer: Increase the regularization strength
    explanation: The gap shows high variance, so restrain the model. Each of the other steps lets it fit the training set more closely still.
    tags: [fixes-for-high-variance]

  - id: cures-for-variance
    question: Which of these reduce high variance? Pick all that apply.
    choices: [Gathering more examples, Using fewer features, Adding polynomial terms, Lowering $\lambda$]
    answer: [Gathering more examples, Using fewer features]
    explanation: Variance falls with more data or less flexibility. Polynomial terms and a weaker penalty both add flexibility.
    tags: [fixes-for-high-variance]

  - id: next-step-after-two-high-errors
    question: Training error is 24%, validation error is 25%, and the goal is 5%. What do you try next?
    choices:
      - Add informative features
      - Gather more training examples
      - Increase the penalty $\lambda$
      - Drop some features
    answer: Add informative features
    explanation: Two high, close errors show high bias, so the model needs more to work with. The other three steps treat variance.
    tags: [fixes-for-high-bias]

  - id: cures-for-bias
    question: Which of these reduce high bias? Pick all that apply.
    choices: [Adding polynomial terms, Lowering $\lambda$, Adding informative features, Gathering more examples]
    answer: [Adding polynomial terms, Lowering $\lambda$, Adding informative features]
    explanation: Bias falls when the model can express more. Further examples leave what it can express unchanged.
    tags: [fixes-for-high-bias]

  - id: flexible-model-poor-features
    question: A very flexible model predicts house prices from the number of floors alone. On 50,000 houses, training and validation error are both high. Why?
    choices:
      - It has too few informative features
      - It has too few training examples
      - It is following the noise in the prices
      - Its regularization is too weak
    answer: It has too few informative features
    explanation: No flexibility makes up for not seeing area or location, so it underfits. The other faults would leave training error well below validation error.
    tags: [underfitting-causes]

  - id: many-weak-features
    question: A model overfits, no more data can be had, and each of its 200 features helps a little. Which cure suits best?
    choices:
      - Keep all the features and shrink their weights
      - Keep five of all the features and drop the rest
      - Add the products of all pairs of features
      - Duplicate every example in the training set
    answer: Keep all the features and shrink their weights
    explanation: Regularization keeps every small contribution while limiting variance. Discarding features suits data in which most of them are useless.
    tags: [fewer-features-vs-regularization]

  - id: problem-choosing-the-strength
    question: |
      Three models differ only in $\lambda$. An error of about {{floor}}% is achievable.

      | $\lambda$ | Training error | Validation error |
      | ---: | ---: | ---: |
      | {{low}} | {{t1}}% | {{v1}}% |
      | {{middle}} | {{floor}}% | {{v2}}% |
      | {{high}} | {{t3}}% | {{t3 + 1}}% |
    given:
      strengths: {one_of: [{low: 0, middle: 1, high: 100}, {low: 0.01, middle: 0.3, high: 30}, {low: 0.1, middle: 3, high: 300}]}
      floor: {from: 5, to: 7}
      t1: {from: 1, to: 3}
      v1: {from: 17, to: 26}
      v2: {from: 8, to: 9}
      t3: {from: 18, to: 28}
    parts:
      - question: By how many percentage points does validation error exceed training error, in each row?
        formula: '[v1 - t1, v2 - floor, 1]'
        hint: Compare the two errors within a row.
      - question: What is the diagnosis at $\lambda={{low}}$?
        choices: [High variance, High bias, Both, Neither]
        answer: High variance
        explanation: The training error is low and the gap is wide.
      - question: Which would most help the model with $\lambda={{high}}$?
        choices: [A weaker penalty, A stronger penalty, More examples, Fewer features]
        answer: A weaker penalty
        explanation: Both errors are high and close, so it underfits. The other three treat variance.
      - question: Which value of $\lambda$ do you choose?
        formula: middle
        mistakes:
          - {formula: low, say: That has the lowest training error. Choose by validation error.}
          - {formula: high, say: 'That has the smallest gap, but both its errors are high.'}
        hint: Which column estimates the error on new data?
    hint: Compare training error with what is achievable, and validation error with training error.
    explanation: Too weak a penalty overfits, and too strong a one underfits. The lowest validation error lies between.
    tags: [diagnose-bias-variance, regularization-strength, fixes-for-high-bias]

  - lesson: What the penalty does to weights
    text: |
      The L2 penalty sees only the size of each weight. That has three consequences.

      **It shares weight between twins.** Suppose that two features are nearly identical, or **collinear**. Huge weights of opposite sign then almost cancel: $501x_1-500x_2$ is about $x_1$. Plain least squares pays nothing for that, and uses the tiny difference to chase noise, so its weights are huge and unstable. The penalty makes them expensive. For identical features, the weights 6 and 0 predict the same as 3 and 3, but their squares add up to 36 against 18. Ridge takes the even split.

      **It must spare the intercept.** A large intercept is no sign of overfitting. It only lifts all predictions to the level of the targets. Add 1,000 to every target, and the intercept should just rise by 1,000. A penalty would resist that, and make the fit depend on where the target's zero happens to be.

      **It depends on units.** A weight of 2 for each gram is the same effect as 2,000 for each kilogram. The square is then a million times as large, so with the same $\lambda$ the feature's effect is shrunk much harder. A feature with small values needs a large weight, and pays for it.

      **The trap:** regularizing raw features. Scale them first, so that the penalty treats them evenly.

  - id: ridge-shares-weight
    question: Two features are identical, so these weight pairs all predict the same. Which pair does an L2 penalty favour?
    choices: [2 and 2, 4 and 0, 3 and 1, 104 and -100]
    answer: 2 and 2
    explanation: Its sum of squares is 8, against 10, 16 and 20,816. Ridge spreads weight evenly over features that carry the same information.
    tags: [ridge-and-collinearity]

  - id: collinear-weights-blow-up
    question: Why can plain least squares give huge, unstable weights to two nearly identical features?
    answer: Huge weights of opposite sign almost cancel, so they cost nothing in fit and can be used to chase noise.
    explanation: If $x_1\approx x_2$, then $1001x_1-1000x_2\approx x_1$. An L2 penalty makes such pairs expensive.
    tags: [ridge-and-collinearity, why]

  - id: why-intercept-is-free
    question: Why is the intercept left out of the ridge penalty?
    answer: A large intercept is no sign of overfitting. It just lifts every prediction to the level of the targets.
    explanation: Moving a target from Celsius to kelvin should just add 273.15 to the intercept. A penalty would resist that and distort the slopes.
    tags: [intercept-not-penalized, why]

  - id: units-change-the-penalty
    question: A length feature is converted from metres to kilometres, and ridge is refitted with the same $\lambda$. What happens to that feature's effect?
    choices:
      - It is shrunk harder than before
      - It is shrunk less than before
      - It is shrunk just as much as before
    answer: It is shrunk harder than before
    hint: What weight would now give the same predictions?
    explanation: The same effect now needs a weight 1,000 times as large, at a million times the penalty. Scale features first, so that units do not matter.
    tags: [scale-before-regularizing]

  - lesson: Fitting ridge regression
    text: |
      The penalty changes the cost, so both ways of fitting change a little.

      **By gradient descent.** The penalty $\frac{\lambda}{2m}\theta_j^2$ adds $\frac{\lambda}{m}\theta_j$ to each weight's derivative. So a step first shrinks the weight by a fixed factor, and then moves it as before. That is why L2 is also called **weight decay**. For $j\ge 1$:

      $$\theta_j:=\theta_j\left(1-\frac{\alpha\lambda}{m}\right)-\frac{\alpha}{m}\sum_i(h^{(i)}-y^{(i)})x_j^{(i)}$$

      With $\alpha=0.1$, $\lambda=2$ and $m=4$, the factor is 0.95. If a weight is 2, and its derivative without the penalty is 3, it becomes $2\cdot 0.95-0.1\cdot 3=1.6$.

      **In closed form,** that is, by one formula. Add $\lambda$ to the diagonal of $X^TX$ in the normal equation. $L$ is the **identity matrix** (ones on the diagonal, zeros elsewhere) with its top-left entry set to 0, which spares the intercept:

      $$\theta=(X^TX+\lambda L)^{-1}X^Ty$$

      For any $\lambda>0$ this matrix has an inverse, even if $X^TX$ is singular, as it is with more features than examples. So there is exactly one solution.

      **Example.** Fit $x=[0,\ 1,\ 2]$ and $y=[1,\ 3,\ 5]$ with $\lambda=2$. $X^TX$ has the rows $[m,\ \sum x]=[3,\ 3]$ and $[\sum x,\ \sum x^2]=[3,\ 5]$, and $X^Ty=[\sum y,\ \sum xy]=[9,\ 13]$. The penalty turns the 5 into 7. Solving $3\theta_0+3\theta_1=9$ and $3\theta_0+7\theta_1=13$ gives $\theta=[2,\ 1]$. Without the penalty, the slope would be 2.

      **The trap:** shrinking the intercept. Its update rule is the same as with no penalty.

  - id: ridge-penalty-derivative
    question: The ridge cost holds the term $\frac{\lambda}{2m}w^2$ for a weight $w$. Give that term's derivative with respect to $w$. Use `lambda`, `m` and `w`.
    expression: lambda*w/m
    variables: [lambda, m, w]
    mistakes:
      - {formula: lambda*w/(2*m), say: The 2 cancels when you differentiate the square.}
      - {formula: lambda*w, say: The penalty is divided by m.}
    hint: Everything but the square is a constant factor.
    explanation: It is proportional to the weight, so each descent step takes away a fixed share of the weight.
    tags: [regularized-gradient-step]

  - id: weight-shrink-factor
    question: With the penalty $\frac{\lambda}{2m}\sum_j \theta_j^2$, a descent step multiplies each weight by a factor and then subtracts the step that it would take with no penalty. Find that factor for learning rate $\alpha$ = {{alpha}}, $\lambda$ = {{lam}} and $m$ = {{m}}.
    given:
      alpha: {one_of: [0.1, 0.2, 0.3]}
      lam: {one_of: [4, 6, 8]}
      m: {one_of: [10, 20]}
    formula: 1 - alpha * lam / m
    mistakes:
      - {formula: 1 - alpha * lam, say: The penalty is divided by m.}
      - {formula: 1 - alpha * lam / (2 * m), say: The 2 cancels when you differentiate the square.}
    hint: Differentiate the penalty, and put the result into the update rule.
    explanation: The penalty's gradient is $\frac{\lambda}{m}\theta_j$, so the factor is $1-\alpha\lambda/m$. This is why L2 is also called weight decay.
    tags: [regularized-gradient-step]

  - id: ridge-step-for-the-intercept
    question: True or false? In gradient descent for ridge regression, the update rule for the intercept $\theta_0$ is the same as without a penalty.
    choices: [True, False]
    answer: True
    explanation: The penalty does not contain $\theta_0$, so it adds nothing to that derivative. Only $\theta_1$ to $\theta_n$ are shrunk.
    tags: [regularized-gradient-step, intercept-not-penalized]

  - id: work-out-a-ridge-step
    solver: linear-regression-step
    ask: theta
    with: {lam: 2, features: 1}
    hint: Find the errors first. Only one of the two derivatives gets a penalty term.
    tags: [regularized-gradient-step]

  - id: problem-a-ridge-step
    question: Ridge regression fits $h=\theta_0+\theta_1x$ to $x={{x}}$ and $y={{y}}$. Its cost is $J=\frac{1}{2m}(\sum(h-y)^2+\lambda\theta_1^2)$, with $\lambda={{lam}}$. At present $\theta_0={{t0}}$ and $\theta_1={{t1}}$.
    given:
      x: {one_of: [[1, 2], [1, 3], [2, 3]]}
      y: {from: 2, to: 12, size: 2}
      t0: {from: 1, to: 3}
      t1: {from: 2, to: 3}
      lam: {one_of: [2, 3, 4]}
    require: ['y[0] < y[1]', all(errors != 0), max(abs(errors)) <= 4, all(g != 0)]
    parts:
      - question: Find the two errors, $h-y$.
        name: errors
        steps: {h: t0 + t1 * x}
        formula: h - y
        mistakes:
          - {formula: y - h, say: Those are the residuals. The error is the prediction minus the target.}
        hint: Predict each example first.
      - question: Find the cost $J$.
        steps: {penalty: lam * t1^2}
        formula: (sum(errors^2) + penalty) / 4
        mistakes:
          - {formula: (sum(errors^2) + penalty + lam * t0^2) / 4, say: The intercept is not penalized.}
          - {formula: sum(errors^2) / 4 + penalty, say: The penalty is divided by 2m too.}
        hint: Add the penalty to the squared errors before you divide.
      - question: Find the gradient of $J$, intercept first.
        name: g
        formula: '[sum(errors), dot(errors, x) + lam * t1] / 2'
        mistakes:
          - {formula: '[sum(errors), dot(errors, x)] / 2', say: You left out the derivative of the penalty.}
          - {formula: '[sum(errors) + lam * t0, dot(errors, x) + lam * t1] / 2', say: The intercept is not penalized.}
        hint: Only one of the two derivatives gets a penalty term.
        marks: 2
      - question: Find $\theta_0$ and $\theta_1$ after one step, with $\alpha=0.1$.
        formula: '[t0, t1] - 0.1 * g'
        mistakes:
          - {formula: '[t0, t1] + 0.1 * g', say: That goes uphill. Subtract the step.}
        hint: Move against the gradient.
      - question: What would the best intercept approach as $\lambda$ grew huge?
        formula: mean(y)
        mistakes:
          - {formula: 0 * t0, say: Only the slope is driven to 0. The intercept is free.}
        hint: What is left of the model then?
    hint: Start with the two errors.
    explanation: The penalty pulls on the slope alone. With the slope at 0, the best constant is the mean target.
    tags: [ridge-regression, regularized-gradient-step, intercept-not-penalized]

  - id: ridge-closed-form
    cloze: |
      With an intercept and two features, the closed form of ridge regression is
      $$\theta={{c1::(X^TX+\lambda L)^{-1}X^Ty}},\quad L=\begin{bmatrix}0&0&0\\0&1&0\\0&0&1\end{bmatrix}$$
    explanation: $L$ is the identity matrix but for its top-left 0, which spares the intercept. At $\lambda=0$ this is the ordinary normal equation.
    tags: [regularized-normal-equation]

  - id: ridge-with-singular-matrix
    question: True or false? Ridge regression with $\lambda>0$ always has exactly one solution, even with more features than examples.
    choices: [True, False]
    answer: True
    explanation: $X^TX$ is singular then, but adding the penalty's diagonal term makes it invertible for any $\lambda>0$.
    tags: [regularized-normal-equation]

  - id: work-out-a-ridge-fit
    solver: least-squares-fit
    ask: theta
    with: {lam: 2}
    hint: Build $X^TX$ and $X^Ty$, with a column of ones in $X$.
    tags: [regularized-normal-equation, intercept-not-penalized]
