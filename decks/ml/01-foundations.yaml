title: Foundations
description: The data science pipeline, kinds of learning, and what it means to train and judge a model.
lenient: true

cards:
  - id: six-stages-in-order
    question: Put the stages of a data science project in their textbook order.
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
    tags: [public-dataset-sources]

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
    tags: [exploration-by-visualization]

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
    tags: [visualization-software]

  - id: spot-the-label
    question: A filter learns from past messages to keep junk out of your inbox. Which of these is the label?
    choices:
      - Whether the message is spam
      - Whether the sender is a contact
      - How many links the message holds
      - How many words the subject has
    answer: Whether the message is spam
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
    explanation: Each feature is an axis and each flower is a point. With two features you could draw the space as a scatter plot.
    tags: [feature-space]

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
      - Compressing 50 survey answers into 2 scores by PCA
      - Estimating rents from past flats and their rents
      - Sorting mail after seeing messages marked spam
      - Reading digits after seeing transcribed ones
    answer: Compressing 50 survey answers into 2 scores by PCA
    explanation: PCA finds structure in the inputs alone. Each of the other tasks learns from known right answers.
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

  - id: what-deployment-is
    question: What does it mean to deploy a model?
    answer: To put the trained model to work on new data.
    explanation: Its outputs can then support decisions and further research, as when a smell forecast warns residents and prompts interviews.
    tags: [model-deployment]

  - id: what-a-model-class-is
    question: What is a model class?
    choices:
      - The family of functions that training searches
      - The category that a model gives an input
      - The set of weights that training ends with
      - The examples that a model is trained on
    answer: The family of functions that training searches
    explanation: All straight lines form one class, and all decision trees another. Training picks one member of the class.
    tags: [model-class-choice]

  - id: no-class-wins-everywhere
    question: True or false? A model class that holds curves as well as straight lines predicts new data at least as well as straight lines alone.
    choices: [True, False]
    answer: False
    explanation: It fits the training data at least as well, but may only be fitting noise. No class is best everywhere; it depends on the data.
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
    explanation: The error is {{error}}. Squaring drops its sign and makes big misses count most.
    tags: [loss-function]

  - id: work-out-total-squared-loss
    solver: squared-error-cost
    ask: sse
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
      - The mean of the squared predictions
    answer: The mean of the squared errors
    explanation: Signed or cubed, errors of +50 and -50 average to 0, like a perfect fit. A cost averages losses, which cannot cancel.
    tags: [cost-function]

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
    question: A linear model is trained by gradient descent with a weight penalty. Which of these are hyperparameters? Pick all that apply.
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

  - id: generalization-name
    question: What is the term for a model's ability to do well on data that it was not trained on?
    typed: [generalization, generalisation, generalizability, generalisability, generalization ability, generalize, generalise]
    explanation: It comes from capturing the underlying pattern, and not the accidents of one sample.
    tags: [generalization]

  - id: lowest-training-loss-may-lose
    question: Why is the model with the lowest training loss not necessarily the best one?
    answer: It may have memorized the training examples instead of the pattern, and so do badly on new data.
    explanation: A table of the training answers has zero training loss, and nothing to say about any new input.
    tags: [generalization]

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
