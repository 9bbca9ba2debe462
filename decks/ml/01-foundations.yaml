title: Foundations
description: The data science pipeline, kinds of learning, and what it means to train and judge a model.
lenient: true

cards:
  - lesson: From a question to a working model
    text: |
      Nobody can write down every rule that tells junk mail from real mail. **Machine learning** gets round that: it finds the rule from examples. The rule that it finds is a **model**, and finding it is **training**. This course puts the work in six stages:

      1. **Frame the problem.** Agree what to predict and what counts as success. Until then you cannot know which data you need.
      2. **Collect data.** A collection of examples is a **dataset**.
      3. **Preprocess** it: fix errors, fill gaps and put it in a usable shape.
      4. **Explore** the cleaned data, mostly with plots.
      5. **Build a model**, and measure how good it is.
      6. **Deploy** it: put the trained model to work on new data, where its outputs support decisions and further research.

      Say a town wants "less trouble with bad air". Framed, that becomes: predict each evening whether tomorrow's air will be unhealthy, and be right on nine days in ten.

      Look for ready-made data first. Hugging Face and Zenodo host public datasets, and Google Dataset Search indexes many hosts. If there is none, gather your own. **Sensors** suit frequent physical measurements. **Mobile apps** let people report from where they are. **Crowdsourcing** hands many small tasks, such as saying what a photo shows, to many people online.

      **The trap:** taking the stages for a one-way street. A plot exposes a broken sensor, or a weak model calls for more data, and you go back. Good projects do so often.

  - id: six-stages-in-order
    question: Put the stages of a data science project in the order used in this course.
    order:
      - Frame the problem
      - Collect data
      - Preprocess the data
      - Explore the cleaned data
      - Build a model
      - Deploy the model
    explanation: Each stage uses what the one before it produced. In practice you often go back.
    tags: [pipeline-stages]

  - id: stages-get-revisited
    question: True or false? Going back from modelling to collecting data is a sign that a project was badly run.
    choices: [True, False]
    answer: False
    explanation: Stages are often revisited. A plot may expose a broken sensor, or a weak model may call for new data.
    tags: [pipeline-stages]

  - id: first-job-on-a-vague-request
    question: A hospital asks you to "use machine learning to cut waiting times". What do you do first?
    choices:
      - Agree what to predict and what counts as success
      - Gather every record that the hospital holds
      - Train a simple model to serve as a baseline
      - Plot the waiting times to look for outliers
    answer: Agree what to predict and what counts as success
    explanation: Until the problem is framed, you cannot know which data to gather or how to judge a model.
    tags: [problem-framing]

  - id: crowdsourcing-name
    question: You get 50,000 photos labelled by giving a few each to thousands of people online. What is this way of collecting data called?
    typed: [crowdsourcing, crowd sourcing, crowdsourced, crowdsourced labelling, crowdwork, microtasking, crowd labelling]
    explanation: It suits judgements that are easy for people and hard for machines. Sensors and mobile apps are other common sources.
    tags: [data-collection]

  - id: source-for-air-quality
    question: You need a street's air pollution level every minute for a year, and no dataset exists. What is the natural way to collect it?
    choices: [Installing sensors, Crowdsourcing labels, Surveying residents, Scraping news sites]
    answer: Installing sensors
    explanation: Sensors suit frequent physical measurements. People are the better source for opinions and labels.
    tags: [data-collection]

  - id: where-to-find-datasets
    question: Which of these are hubs or search engines for public datasets? Pick all that apply.
    choices: [Hugging Face, Zenodo, Google Dataset Search, Plotly, Voyant Tools]
    answer: [Hugging Face, Zenodo, Google Dataset Search]
    explanation: Hugging Face and Zenodo host datasets, and Google Dataset Search indexes many hosts. Plotly and Voyant Tools are for viewing data.
    tags: [public-dataset-sources, optional]

  - id: what-deployment-is
    question: What does it mean to deploy a model?
    answer: To put the trained model to work on new data.
    explanation: Its outputs can then support decisions and further research, as when a smell forecast warns residents and prompts interviews.
    tags: [model-deployment]

  - lesson: Look at the data first
    text: |
      A model learns whatever is in its data, faults included, so find out what you have.

      **Structured data** follows a fixed **schema**: a list of named columns, each with a type, such as a date, an item and a price. Free text, images and audio have none, and are **unstructured**, even if every file has the same size and format.

      Summaries such as a column's **mean** (its average) and **spread** (how far its values scatter) are a start. But a plot shows what they hide: patterns, errors, and **outliers**, which are values far from the rest. Specialists and others can read it alike.

      In Python, **matplotlib** draws static charts, and **seaborn** builds on it for quick statistical plots of tables. **plotly** makes interactive charts, with zooming and hovering in a browser. **Voyant Tools** is a web application for exploring collections of text.

      **The trap:** trusting a sensible average. These eight pulse readings have a mean of 70. The plot shows that one is impossible, and that the others are near 80.
    plot:
      x_label: minute
      y: [0, 100]
      curves:
        pulse: {dots: [[1, 78], [2, 82], [3, 80], [4, 79], [5, 0], [6, 81], [7, 77], [8, 83]]}

  - id: spot-the-structured-data
    question: Which of these is structured data?
    choices:
      - Orders, each with a date, item and price
      - Photos, each saved at the same size
      - Phone calls, each recorded as audio
      - Reviews, each written in plain English
    answer: Orders, each with a date, item and price
    explanation: Structured data follows a fixed schema, like a table with typed columns. A common file format does not give content a schema.
    tags: [structured-data]

  - id: unstructured-name
    question: Free text, images and audio follow no fixed schema of typed columns. What is such data called?
    typed: [unstructured, unstructured data, non-structured, non-structured data]
    reject: [structured, structured data]
    explanation: Its meaning is not laid out in named fields, so features have to be extracted or learned.
    tags: [structured-data]

  - id: why-plot-first
    question: You already have each column's mean and spread. Why still plot the data?
    answer: A plot shows patterns, outliers and errors that summaries hide.
    explanation: Anyone, specialist or not, can see the one faulty reading here.
    plot:
      x_label: hour
      y: [0, 20]
      curves:
        temperature: {dots: [[1, 8], [2, 10], [3, 11], [4, 13], [5, 15], [6, 0], [7, 17], [8, 19], [9, 20]]}
    tags: [exploration-by-visualization, why]

  - id: library-for-interactive-charts
    question: Which Python library is built for interactive charts, with zooming and hovering in a browser?
    choices: [plotly, seaborn, matplotlib, statsmodels]
    answer: plotly
    explanation: Its charts are web pages. By contrast, seaborn makes quick, static statistical plots of tables, which matplotlib draws.
    tags: [visualization-software]

  - id: what-voyant-explores
    question: What is the web application Voyant Tools made for exploring?
    choices: [Text collections, Satellite images, Audio recordings, Numeric tables]
    answer: Text collections
    explanation: It shows word frequencies, trends and words in context, with no code to write. For tables, use seaborn or plotly.
    tags: [visualization-software, optional]

  - lesson: Features and labels
    text: |
      A model cannot look at a flat or a message. It needs each **example** (or observation) as a list of values.

      The **features** are the measurable properties that the model is given as input, written $x$. The **label**, or **target**, is what it must predict, written $y$. A dataset that pairs each example with its target is **labelled**.

      | Message | Links | Words in capitals | Label |
      | --- | ---: | ---: | --- |
      | 1 | 0 | 1 | ham |
      | 2 | 7 | 12 | spam |
      | 3 | 1 | 0 | ham |

      Spam is junk mail, and ham is the rest. Somebody who knows mail chose to count links and capitals: in classical machine learning, people design the features from their knowledge of the field.

      Give each numeric feature an axis, and every example becomes a point in the **feature space**. With $n$ features that space has $n$ dimensions. Here it has two, and message 2 is the point (7, 12). So the data can be drawn as a **scatter plot**, with one dot for each message.

      **The trap:** counting the label, or the rows, as dimensions. More examples give more points in the same space. Only another feature adds an axis.

  - id: spot-the-label
    question: A filter learns from past messages to keep junk out of your inbox. Which of these is the label?
    choices:
      - Whether it is spam
      - Whether the sender is a contact
      - How many links the message holds
      - How many words the subject has
    answer: Whether it is spam
    explanation: The label is the target to be predicted, here spam or ham. The others are features, which the model is given.
    tags: [features-and-labels]

  - id: features-name
    question: What are the measurable properties that a model is given as input, such as a house's area and age, called?
    typed:
      - features
      - input features
      - predictors
      - predictor variables
      - attributes
      - input variables
      - independent variables
      - explanatory variables
      - covariates
      - feature variables
    explanation: In classical machine learning, people design the features from their knowledge of the domain.
    tags: [features-and-labels]

  - id: dimensions-of-feature-space
    question: Each of {{rows}} flowers has {{measures}} measurements, and a species to be predicted. How many dimensions has the feature space?
    given:
      rows: {from: 100, to: 300, step: 50}
      measures: {from: 3, to: 9}
    formula: measures
    mistakes:
      - {formula: rows, say: That is the number of points. Each feature is an axis.}
      - {formula: measures + 1, say: The label is not a feature.}
    hint: Ask what each axis stands for.
    explanation: Each feature is an axis and each flower is a point. With two features you could draw the space as a scatter plot.
    tags: [feature-space]

  - lesson: Kinds of learning
    text: |
      To pick a method, ask two things. Do the examples come with right answers? If so, what sort of answer?

      **Supervised learning** has labelled pairs $(x, y)$. From them it estimates a function that maps an input to a prediction. That function is the **hypothesis** $h$ (some books write $f$), and its prediction is $\hat y$, said "y hat":

      $$\hat y=h(x)$$

      - In **regression** the target is a continuous quantity. With $h(x)=50+3x$, a flat of area 40 is predicted to cost 170.
      - In **classification** it is one of a finite set of categories, or **classes**, such as spam and ham. Such a model is a **classifier**.

      Image classification labels a picture. Reading printed or handwritten characters is **optical character recognition** (OCR). Telling very similar subclasses apart, such as breeds of dog, is **fine-grained categorization**.

      Text classification labels a text. **Sentiment analysis** labels it by the feeling that it expresses. Another case is tagging each sentence of a paper as background, method or finding.

      **Unsupervised learning** has no labels. It looks for structure in the inputs alone: it finds groups of similar examples (**clusters**), or sums up many features in a few.

      **The trap:** calling a task regression because its labels are written in digits. Bus 12 is not twice bus 6. Numbers that only name things are classes.

  - id: supervised-name
    question: Which kind of learning uses labelled pairs $(x, y)$ to find a function that predicts $y$ from $x$?
    typed: [supervised learning, supervised, supervised machine learning, supervised ML]
    reject: [unsupervised learning, unsupervised]
    explanation: The labels supervise by showing the right answers. Classification and regression are both supervised.
    tags: [supervised-learning]

  - id: what-the-hypothesis-is
    question: In supervised learning, what is the hypothesis $h$?
    answer: The function, estimated from the data, that maps an input $x$ to a prediction of $y$.
    explanation: For house prices it might be $h(x)=50+3x$, with $x$ the area. Some books call it $f$.
    tags: [supervised-learning]

  - id: spot-the-unsupervised-task
    question: Which task is unsupervised?
    choices:
      - Grouping customers by what they tend to buy
      - Estimating rents from past flats and their rents
      - Sorting mail after seeing messages marked spam
      - Reading digits after seeing transcribed ones
    answer: Grouping customers by what they tend to buy
    explanation: Nobody supplies the right groups; they are found in the inputs alone. Each of the other tasks learns from known right answers.
    tags: [unsupervised-learning]

  - id: what-unsupervised-data-lacks
    question: What does the training data have in supervised learning that it lacks in unsupervised learning?
    typed:
      - labels
      - targets
      - target values
      - target labels
      - class labels
      - outputs
      - ground truth
      - y
      - labelled data
      - labelled examples
      - labelled outputs
      - output labels
      - true labels
      - ground truth labels
      - target variable
      - known outputs
      - correct answers
    explanation: With no right answers to copy, unsupervised learning looks for structure, such as clusters or directions of variation.
    tags: [unsupervised-learning]

  - id: spot-the-regression-task
    question: Predicting which of these is a regression task?
    choices:
      - Tomorrow's rainfall in millimetres
      - The digit, 0 to 9, shown in an image
      - The postcode to which a letter is addressed
      - Whether a loan will be repaid on time
    answer: Tomorrow's rainfall in millimetres
    explanation: Regression predicts a continuous quantity. Digits and postcodes look like numbers, but here they only name categories.
    tags: [classification-vs-regression]

  - id: classification-name
    question: A supervised model predicts one of a finite set of categories. What is this kind of task called?
    typed: [classification, classification task, classification problem, classifying]
    explanation: Cat, dog or rabbit is classification. Predicting the animal's weight would be regression.
    tags: [classification-vs-regression]

  - id: ocr-name
    question: What is the task of reading printed or handwritten characters from an image called?
    typed:
      - optical character recognition
      - OCR
      - character recognition
      - text recognition
      - handwriting recognition
      - optical character recognition (OCR)
      - OCR (optical character recognition)
    explanation: It is a case of image classification, in which the picture of each character gets a label such as "7".
    tags: [image-classification-tasks]

  - id: spot-fine-grained-categorization
    question: Which task is fine-grained image categorization?
    choices:
      - Telling 200 species of bird apart
      - Telling birds from cars
      - Labelling every pixel of a photo
      - Sharpening a grainy photo
    answer: Telling 200 species of bird apart
    explanation: It is the classes that are fine, not the pixels. They are very similar subclasses of one broad category.
    tags: [image-classification-tasks]

  - id: sentiment-analysis-name
    question: Which text classification task labels a film review by the feeling that it expresses, positive or negative?
    typed: [sentiment analysis, sentiment classification, opinion mining, sentiment, sentiment detection]
    explanation: Text classification gives any label to a text. Another case is tagging a paper's sentences as background, method or finding.
    tags: [text-classification-tasks]

  - lesson: Loss and cost
    text: |
      To choose between two hypotheses, you need a number that says how wrong each is.

      A **loss function** compares one prediction $\hat y$ with its true target $y$. It is picked to suit the task. For regression the usual one is the **squared loss**, the square of the **error** $\hat y-y$:

      $$L=(\hat y-y)^2$$

      The **cost** $J$ scores a whole dataset, usually as the mean of the losses of its $m$ examples. Lower is better. The sign $\sum$ means "add up", here over the examples $i=1$ to $m$:

      $$J=\frac{1}{m}\sum_{i=1}^m L_i$$

      | Target | Prediction | Error | Squared loss |
      | ---: | ---: | ---: | ---: |
      | 10 | 13 | 3 | 9 |
      | 8 | 7 | -1 | 1 |
      | 6 | 4 | -2 | 4 |

      The **sum of squared errors** (SSE) is $9+1+4=14$. The cost is $14/3=4.667$, and is called the **mean squared error** (MSE). Squaring makes big misses count most: the error of 3 costs nine times as much as the error of -1.

      **The trap:** averaging the signed errors. Here they average to 0, as a perfect fit would, though every prediction is wrong. Cubes keep their signs, so they can cancel too. Squares cannot.

  - id: what-a-loss-compares
    question: What does a loss function compare?
    choices:
      - A prediction and its true target
      - The current weights and the best weights
      - The training error and the test error
      - An input and the mean of all the inputs
    answer: A prediction and its true target
    explanation: An example is $(\hat y-y)^2$. The best weights are unknown, so no loss could measure the gap to them.
    tags: [loss-function]

  - id: squared-loss-formula
    question: A model predicts $p$ where the true target is $y$. Write the squared loss in $p$ and $y$, with no factor of one half.
    expression: (p - y)^2
    mistakes:
      - {formula: p^2 - y^2, say: Subtract first and then square.}
      - {formula: abs(p - y), say: That is the absolute loss.}
    hint: Start from the error.
    explanation: It is 0 for a perfect prediction, and the same for missing too high as too low.
    tags: [loss-function]

  - id: squared-loss-of-one-prediction
    question: A model predicts {{guess}} where the true target is {{truth}}. What is the squared loss, with no factor of one half?
    given:
      guess: {from: 2, to: 9}
      truth: {from: 5, to: 15}
    require: [abs(guess - truth) > 2]
    steps: {error: guess - truth}
    formula: error * error
    mistakes:
      - {formula: abs(error), say: That is the absolute loss. Square the error.}
      - {formula: abs(guess^2 - truth^2), say: Subtract first and then square.}
    hint: Find the error first.
    explanation: The error is {{error}}. Squaring drops its sign and makes big misses count most.
    tags: [loss-function]

  - id: work-out-total-squared-loss
    solver: squared-error-cost
    ask: sse
    hint: Write down each prediction minus its target.
    tags: [loss-function]

  - id: loss-and-cost-scope
    question: When the two words are kept apart, how does a cost differ from a loss?
    answer: A loss scores one example. The cost scores a whole dataset, usually as the mean of the losses.
    explanation: Losses of 1, 4 and 7 give a cost $J(\theta)$ of 4. Lower is better for both.
    tags: [cost-function]

  - id: signed-errors-are-no-cost
    question: Which average over the examples makes a sound cost for regression?
    choices:
      - The mean of the squared errors
      - The mean of the signed errors
      - The mean of the cubed errors
      - The mean of the signed percentage errors
    answer: The mean of the squared errors
    explanation: Signed or cubed, errors of +50 and -50 average to 0, like a perfect fit. A cost averages losses, which cannot cancel.
    tags: [cost-function]

  - id: problem-from-errors-to-cost
    question: The hypothesis $h(x)={{b}}+{{w}}x$ is tried on three examples, with inputs $x={{x}}$ and targets $y={{[y1, y2, y3]}}$.
    given:
      b: {from: 1, to: 5}
      w: {from: 2, to: 4}
      x: {one_of: [[1, 2, 4], [1, 3, 5], [2, 3, 6], [0, 2, 5]]}
      y1: {from: 'b + w * x[0] - 3', to: 'b + w * x[0] + 3'}
      y2: {from: 'b + w * x[1] - 3', to: 'b + w * x[1] + 3'}
      y3: {from: sum(b + w * x) - y1 - y2, to: sum(b + w * x) - y1 - y2}
    require: [min(losses) > 0, 'dot(x, p - [y1, y2, y3]) != 0']
    parts:
      - {question: Give the three predictions., name: p, formula: b + w * x}
      - question: Give the three squared losses.
        name: losses
        steps: {errors: 'p - [y1, y2, y3]'}
        formula: errors^2
        mistakes: [{formula: 'abs(p - [y1, y2, y3])', say: Those are the sizes of the errors. Square them.}]
      - question: What is the cost, as the mean of the losses?
        formula: mean(losses)
        mistakes: [{formula: sum(losses), say: That is their sum. Divide by the number of examples.}]
      - question: The signed errors of $h$ average to 0. What does that show?
        choices: [Its misses cancel out, It fits the data perfectly, No line has a lower cost, The targets average to 0]
        answer: Its misses cancel out
    hint: Put each input into the hypothesis, and compare the result with its target.
    explanation: Every prediction is wrong, yet the signed errors add up to 0. That is why a cost averages losses.
    tags: [loss-function, cost-function]

  - lesson: Training is a search
    text: |
      There are endless hypotheses, and you want one with a low cost. Training takes three choices.

      The **model class** is the family of functions to search, broadly linear (straight lines) or non-linear (curves and more). Its members differ in their **parameters**, or **weights**, written $\theta$ ("theta"). The line $h(x)=\theta_0+\theta_1x$ has two: the **intercept** $\theta_0$, its height at $x=0$, and the **slope** $\theta_1$, the weight of the feature $x$.

      The **cost** $J(\theta)$ says how badly each member fits the training data.

      The **optimizer** is the algorithm that changes the parameters so that the cost falls. **Gradient descent** does so in many small steps, whose size is set by a number called the **learning rate**. Stochastic gradient descent (SGD) and Adam are variants of it.

      So training searches for the parameter values that make the cost on the training data as small as possible. Fit $h(x)=\theta x$ to the points (1, 2) and (2, 6):

      | Weight | 1 | 2 | 2.8 | 4 |
      | --- | ---: | ---: | ---: | ---: |
      | Mean squared error | 8.5 | 2 | 0.4 | 4 |

      The best weight is 2.8, and it defines the final model. Its cost is not 0: training usually ends at a good fit, not a perfect one.

      Whatever you fix before the run is a **hyperparameter**: the learning rate, or the strength of a **penalty** that is added to the cost to discourage large weights. Broadly, the model class, the loss and the optimizer count too.

      **The trap:** confusing training with **tuning**. One training run learns the parameters while the hyperparameters stay fixed. Tuning compares many runs with different hyperparameters.

  - id: what-a-model-class-is
    question: What is a model class?
    choices:
      - The family of functions that training searches
      - The category that a model gives an input
      - The set of weights that training ends with
      - The examples that a model is trained on
    answer: The family of functions that training searches
    explanation: All straight lines form one class, and all parabolas another. Training picks one member of the class.
    tags: [model-class-choice]

  - id: what-training-searches-for
    question: What does training a model search for?
    answer: Parameter values (weights) that make the cost on the training data as small as possible.
    explanation: For a line, that means a slope and an intercept. The weights that training ends with define the final model.
    tags: [training-definition]

  - id: training-ends-above-zero
    question: True or false? Successful training ends with a cost of zero on the training data.
    choices: [True, False]
    answer: False
    explanation: Training usually ends at a good fit and not a perfect one. No line passes through every point of a noisy trend.
    tags: [training-definition]

  - id: optimizer-name
    question: Gradient descent, SGD and Adam all change a model's parameters so that its cost falls. What is such an algorithm called?
    typed:
      - optimizer
      - optimiser
      - optimization algorithm
      - optimisation algorithm
      - optimization method
      - optimisation method
      - optimization
      - learning algorithm
      - training algorithm
      - solver
    explanation: The model class says which functions are possible, the cost says which are good, and the optimizer does the search.
    tags: [optimizer]

  - id: spot-the-hyperparameters
    question: A line is fitted in steps whose size is set by a learning rate, with a penalty on large weights. Which of these are hyperparameters? Pick all that apply.
    choices: [The learning rate, The penalty's strength, The intercept, The first feature's weight]
    answer: [The learning rate, The penalty's strength]
    explanation: Hyperparameters are fixed before the run, and parameters are learned in it. Broadly, the model class, loss and optimizer count too.
    tags: [hyperparameters]

  - id: training-is-not-tuning
    question: True or false? Training a model and tuning its hyperparameters are the same step.
    choices: [True, False]
    answer: False
    explanation: Training learns the parameters while the hyperparameters stay fixed. Tuning compares many such runs with different settings.
    tags: [hyperparameters]

  - lesson: Doing well on new data
    text: |
      You already know the answers for the training data. A model is worth having only if it does well on data that it was not trained on. That ability is **generalization**.

      Data is a pattern plus **noise**, the chance accidents of one sample. A flexible model class can bend to fit the noise too, memorizing the examples instead of the pattern. Then it wins on the training data and loses on new data. A class that is too rigid misses the pattern. No class is best everywhere: it depends on the data.

      To estimate generalization without waiting for real users, use a **held-out evaluation**:

      1. Set part of the data aside as the **test set**. The rest is the **training set**.
      2. Fit the parameters by minimizing the **training error**, which is the cost on the training set alone.
      3. Predict the targets of the test set.
      4. Compare those predictions with the truth. That cost is the **test error**.

      | Model | Training error | Test error |
      | --- | ---: | ---: |
      | A straight line | 4 | 5 |
      | A curve through every point | 0 | 31 |

      Here the line generalizes better, though the curve has the lower training error.

      **The trap:** letting the test set help to choose the parameters. It is then no longer unseen, and its error flatters the model.

  - id: generalization-name
    question: What is the term for a model's ability to do well on data that it was not trained on?
    typed: [generalization, generalisation, generalizability, generalisability, generalization ability, generalize, generalise]
    explanation: It comes from capturing the underlying pattern, and not the accidents of one sample.
    tags: [generalization]

  - id: lowest-training-loss-may-lose
    question: Why is the model with the lowest training loss not necessarily the best one?
    answer: It may have memorized the training examples instead of the pattern, and so do badly on new data.
    explanation: A table of the training answers has zero training loss, and nothing to say about any new input.
    tags: [generalization, why]

  - id: no-class-wins-everywhere
    question: True or false? A model class that holds curves as well as straight lines predicts new data at least as well as straight lines alone.
    choices: [True, False]
    answer: False
    explanation: It fits the training data at least as well, but may only be fitting noise. No class is best everywhere; it depends on the data.
    tags: [model-class-choice]

  - id: held-out-steps
    question: Put the steps of a held-out evaluation in order.
    order:
      - Set part of the data aside
      - Fit the parameters on the rest
      - Predict the targets of the part set aside
      - Compare those predictions with the truth
    explanation: Splitting comes first, so that the test examples take no part in the fit and can stand in for future data.
    tags: [held-out-evaluation]

  - id: error-that-fitting-minimizes
    question: Data is split into a training set and a test set. Which error should the parameters be chosen to minimize?
    choices: [The training error, The test error, The sum of the two errors, The gap between the two errors]
    answer: The training error
    explanation: The test error is only measured afterwards. If it helped to choose the parameters, it would no longer be an error on unseen data.
    tags: [held-out-evaluation]

  - id: why-hold-data-out
    question: Why is a model judged on a test set that took no part in its training?
    answer: Its parameters were chosen to suit the training examples, so the error on those is too hopeful. Unseen examples stand in for future data.
    explanation: A model that memorizes its examples has no training error at all, whether or not it has found the pattern.
    tags: [held-out-evaluation, why]

  - id: problem-two-models-on-a-test-set
    question: |
      Model A has a mean squared error of {{train}} on the training set, and model B has 0. On three test examples:

      | Target | {{y[0]}} | {{y[1]}} | {{y[2]}} |
      | --- | ---: | ---: | ---: |
      | A predicts | {{a[0]}} | {{a[1]}} | {{a[2]}} |
      | B predicts | {{b[0]}} | {{b[1]}} | {{b[2]}} |
    given:
      train: {from: 2, to: 3}
      y: {from: 14, to: 19, size: 3}
      a: {from: 13, to: 20, size: 3}
      b: {from: 8, to: 25, size: 3}
    require: [test_a > train, test_a < 9, test_b > 2 * test_a]
    parts:
      - question: What is A's mean squared error on the test set?
        name: test_a
        steps: {errors_a: a - y}
        formula: mean(errors_a^2)
        mistakes: [{formula: sum((a - y)^2), say: That is the sum. Divide by 3.}]
      - question: And B's?
        name: test_b
        steps: {errors_b: b - y}
        formula: mean(errors_b^2)
        mistakes: [{formula: sum((b - y)^2), say: That is the sum. Divide by 3.}]
      - question: Which model generalizes better, and what shows it?
        choices: ['A, by its test error', 'A, by its training error', 'B, by its test error', 'B, by its training error']
        answer: A, by its test error
    hint: Treat each model in turn, and start from its three errors.
    explanation: B fits its training set perfectly but scores {{test_b}} on new data, against {{test_a}} for A. It has fitted the noise.
    tags: [generalization, held-out-evaluation]
