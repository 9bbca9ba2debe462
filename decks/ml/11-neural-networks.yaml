title: Neural networks
description: Neurons and layers, forward propagation, the cost and backpropagation.
lenient: true

cards:
  - lesson: The artificial neuron
    text: |
      A linear model is only as good as the features that you design for it. A **neural network** builds its own. It connects many simple units in **layers**, and each layer works on the outputs of the one before, so simple steps add up to a complex function.

      The idea is loosely borrowed from the brain, and was first put into mathematics by McCulloch and Pitts in 1943. A nerve cell receives signals through its **dendrites**, and sends its own along its **axon**. A **unit**, or artificial neuron, likewise has many inputs and one output.

      It forms a weighted sum $z$ of its inputs $x$, with **weights** $w$ and a **bias** $b$ (an intercept). Then it applies an **activation function** $g$. The output $a$ is its **activation**:

      $$a = g(z) = g(w^Tx + b)$$

      | Activation function | Formula | Outputs |
      |---|---|---|
      | Identity | $z$ | Any number |
      | Sigmoid, $\sigma$ | $1/(1+e^{-z})$ | Between 0 and 1 |
      | tanh | $2\sigma(2z)-1$ | Between -1 and 1 |
      | ReLU (rectified linear unit) | $\max(0,z)$ | 0 or above |

      The bias and weights are often written as one row of a matrix $\Theta$, bias first. For the row $(-1, 2, 1)$ and $x=(1,-3)$, $z=-1+2-3=-2$. A sigmoid unit outputs 0.119, and a ReLU unit 0.

      Between layers, $g$ must be non-linear. A linear map of a linear map is linear, so without it the whole stack would collapse to one layer.

      **Trap:** taking "activation function" to mean the sigmoid. That is only the classic choice.

  - id: what-a-neural-network-is
    question: Each unit of a neural network only sums its weighted inputs and applies a fixed function. How can the network compute anything complex?
    answer: Many units are connected in layers, and each layer builds on the outputs of the one before.
    explanation: The power comes from composing simple non-linear steps. The design is only loosely inspired by the brain.
    tags: [neural-network-definition]

  - id: first-neuron-model
    question: Who published the first mathematical model of neurons computing as a network, in 1943?
    choices: [McCulloch and Pitts, Minsky and Papert, Rumelhart and Hinton, Hodgkin and Huxley]
    answer: McCulloch and Pitts
    explanation: Warren McCulloch and Walter Pitts showed that networks of on-off threshold units can compute logical functions.
    tags: [mcculloch-pitts, optional]

  - id: dendrites-and-axon
    cloze: An artificial neuron's inputs play the part of a nerve cell's {{c1::dendrites}}, and its output that of the {{c2::axon}}.
    explanation: A nerve cell receives spikes through many dendrites and sends its own along one axon.
    tags: [biological-analogy]

  - id: neuron-output-formula
    question: An artificial neuron has input $x$, weights $w$, bias $b$ and activation function $g$. What is its output?
    choices: [$g(w^Tx+b)$, $w^Tg(x)+b$, $g(w^Tx)+b$, $w^Tg(x+b)$]
    answer: $g(w^Tx+b)$
    explanation: The weighted sum, bias included, comes first and the activation last. Training learns $w$ and $b$; $g$ is chosen beforehand.
    tags: [artificial-neuron]

  - id: activations-other-than-sigmoid
    question: True or false? "Activation function" is just another name for the sigmoid.
    choices: [True, False]
    answer: False
    explanation: It is whatever turns a unit's weighted sum into its output, such as tanh, ReLU or the identity.
    tags: [activation-function]

  - id: ranges-of-three-activations
    cloze: The outputs of the sigmoid lie {{c1::between 0 and 1}}, those of tanh {{c2::between -1 and 1}}, and those of ReLU {{c3::at 0 or above}}.
    explanation: The sigmoid and tanh flatten at both ends, where their slopes vanish.
    plot: {x: [-3, 3], y: [-1, 2], x_label: z, curves: {sigmoid: sigmoid(x), tanh: tanh(x), ReLU: relu(x)}}
    tags: [activation-function]

  - id: relu-name
    question: What is the activation function $\max(0,z)$ called?
    typed: [ReLU, rectified linear unit, rectifier, rectified linear, ReLU function, ReLU activation, ReLU activation function, ramp function]
    explanation: The rectified linear unit passes positive sums unchanged and turns negative ones into 0.
    tags: [activation-function]

  - id: why-activations-are-non-linear
    question: Why does a multilayer network need non-linear activation functions?
    answer: Without them the whole stack of layers collapses to one linear map.
    explanation: $W_2(W_1x)=(W_2W_1)x$, so ten linear layers can express no more than one.
    tags: [activation-function, why]

  - id: work-out-one-neuron
    solver: forward-pass
    ask: output
    with: {layers: [3, 1]}
    hint: Start from the bias, and add each weight times its input.
    tags: [activation-function, artificial-neuron]

  - lesson: Models that are one neuron
    text: |
      Do you have to learn networks from scratch? No: the linear models that you know each compute $w^Tx+b$, so each is a single neuron. They differ only in the activation function, and in the loss that training minimizes.

      | Activation | Loss | Model |
      |---|---|---|
      | Identity | Squared error | Linear regression |
      | Sigmoid | Cross-entropy | Logistic regression |
      | Identity | $\max(0,-y\hat y)$ | Perceptron |
      | Identity | Hinge, plus an L2 penalty | Linear SVM |

      In the last two rows the labels $y$ are $\pm 1$, and $\hat y$ is the raw score. Training uses that score, and its sign is taken only at prediction time. The hinge loss is $\max(0,1-y\hat y)$, and an **L2 penalty** is ridge's penalty on the squared weights.

      Say $z=0.4$ for an example of the positive class. The perceptron loss is 0, as the sign is right. The hinge loss is 0.6, as the score is short of 1. A sigmoid unit gives the probability 0.599, for a cross-entropy of $-\ln 0.599=0.513$.

      **Trap:** calling a sigmoid neuron a perceptron. It outputs a probability, which is thresholded afterwards. A classic perceptron predicts only a hard label.

  - id: identity-neuron-with-squared-error
    question: One neuron with the identity activation is trained on squared error. Which classic model is it?
    typed:
      - linear regression
      - least squares
      - ordinary least squares
      - OLS
      - least squares regression
      - multiple linear regression
      - linear least squares
      - linear regression model
      - Adaline
    reject: [logistic regression]
    explanation: It predicts $w^Tx+b$ and minimizes squared error, so that model is a network with no hidden layer.
    tags: [neuron-as-linear-regression]

  - id: sigmoid-neuron-with-cross-entropy
    question: One neuron with the sigmoid activation is trained on cross-entropy. Which classic model is it?
    typed:
      - logistic regression
      - binary logistic regression
      - logit model
      - logistic
      - logistic regression model
      - logistic regression classifier
      - logistic classifier
    reject: [linear regression]
    explanation: It outputs the probability $\sigma(w^Tx+b)$, which is thresholded afterwards. A classic perceptron gives only a hard label.
    tags: [neuron-as-logistic-regression]

  - id: identity-neuron-with-hinge-loss
    question: One neuron with the identity activation is trained on the hinge loss plus an L2 penalty. Which classic model is it?
    choices: [Linear SVM, Perceptron, Logistic regression, Ridge regression]
    answer: Linear SVM
    explanation: The hinge asks for $y\hat y\ge 1$, and the penalty widens the margin. With squared error instead it would be ridge regression.
    tags: [neuron-as-perceptron-or-svm]

  - id: identity-neuron-with-perceptron-loss
    question: One neuron with the identity activation and labels $\pm 1$ is trained on the loss $\max(0,-y\hat y)$. The sign is taken at prediction time. Which classic model is it?
    typed: [perceptron, Rosenblatt perceptron, perceptron algorithm, perceptron model, single-layer perceptron]
    explanation: This loss charges only for points on the wrong side. Changing the activation and the loss turns the same neuron into different models.
    tags: [neuron-as-perceptron-or-svm]

  - lesson: Layers, notation and size
    text: |
      A network has too many weights to name one by one, so they are kept in matrices, one between each pair of layers.

      The features form the **input layer**, and the predictions the **output layer**. Those between are **hidden layers**. In a **fully connected** network, each unit feeds every unit of the next layer.

      | Symbol | Means |
      |---|---|
      | $L$ | The number of layers, input (layer 1) and output included |
      | $s_l$ | The units in layer $l$, without its bias unit |
      | $K$ | The number of output units |
      | $a_i^{(l)}$ | The activation of unit $i$ in layer $l$ |
      | $\Theta^{(l)}$ | The weights from layer $l$ to layer $l+1$ |

      Every layer but the last also has a **bias unit** $a_0$, which always outputs 1. Nothing feeds it, and its outgoing weights are the next layer's biases.

      A row of $\Theta^{(l)}$ holds the weights going into one unit of layer $l+1$, bias first. So there is a row for each receiving unit, and a column for each sending unit plus one:

      $$\text{shape of } \Theta^{(l)} = s_{l+1} \times (s_l + 1)$$

      Layers of 4, 5 and 2 units have $L=3$ and $K=2$. $\Theta^{(1)}$ is $5\times 5$ and $\Theta^{(2)}$ is $2\times 6$, which makes $25+12=37$ parameters.

      **Trap:** adding 1 on both sides. The receiving layer's bias unit has no incoming weights, so it gets no row.

  - id: hidden-layer-name
    question: What are the layers between a network's input layer and its output layer called?
    typed: [hidden layers, hidden]
    explanation: The data gives the inputs and the targets, but never the values that these layers should take.
    tags: [hidden-layers]

  - id: value-of-a-bias-unit
    question: A hidden layer of a network has a bias unit, $a_0$. What value does it output?
    number: 1
    explanation: It is fixed at 1 and has no incoming connections. Its outgoing weights are learned and act as the next layer's intercepts.
    tags: [bias-unit]

  - id: read-activation-notation
    question: In neural network notation, what does $a_3^{(2)}$ stand for?
    choices:
      - The activation of unit 3 in layer 2
      - The weighted sum of unit 2 in layer 3
      - The squared activation of unit 3
      - The weight from unit 3 to unit 2
    answer: The activation of unit 3 in layer 2
    explanation: The bracketed superscript names the layer and the subscript the unit. The weights from layer 2 to layer 3 form $\Theta^{(2)}$.
    tags: [hidden-layers]

  - id: read-size-notation
    question: A network has 10 inputs, hidden layers of 6 and then 5 units, and 3 outputs. The input is layer 1, and bias units are not counted. Give $L$, $s_2$ and $K$, in that order.
    number: [4, 6, 3]
    explanation: $L$ counts all the layers, $s_l$ the units in layer $l$, and $K$ the output units. Layer 2 is the first hidden layer.
    tags: [network-size-notation]

  - id: row-of-a-weight-matrix
    question: A network computes its hidden layer as $g(\Theta^{(1)}x)$. What does one row of $\Theta^{(1)}$ hold?
    choices:
      - The weights going into one hidden unit
      - The weights coming out of one input unit
      - The weights coming out of one bias unit
      - The weights for one training example
    answer: The weights going into one hidden unit
    explanation: Row $i$ gives $a_i^{(2)}=g(\sum_j \Theta_{ij}^{(1)}x_j)$, with $x_0=1$. A column holds the weights that leave one input.
    tags: [hidden-unit-activations]

  - id: shape-of-a-weight-matrix
    question: A layer of 5 units feeds a layer of 3, bias units not counted. With $z=\Theta a$ and the bias weights included, what shape is $\Theta$?
    choices: [$3\times 6$, $3\times 5$, $5\times 4$, $4\times 6$]
    answer: $3\times 6$
    explanation: There is a row for each receiving unit, and a column for each sending unit plus the bias. Nothing feeds the next layer's bias unit.
    tags: [weight-matrix-shape]

  - id: layer-parameter-formula
    question: A layer of $n$ units is fully connected to a layer of $k$ units. How many parameters lie between them, biases included? Use `n` and `k`.
    expression: k*(n + 1)
    variables: {n: {from: 1, to: 50}, k: {from: 1, to: 50}}
    mistakes:
      - {formula: k*n, say: Each receiving unit has a bias too.}
      - {formula: n*(k + 1), say: The biases belong to the receiving units.}
      - {formula: (k + 1)*(n + 1), say: Nothing feeds the next layer's bias unit.}
    explanation: Each of the $k$ receiving units has $n$ weights and one bias.
    tags: [weight-matrix-shape]

  - id: work-out-a-parameter-count
    solver: shapes-and-parameter-counts
    ask: parameters
    hint: Take one pair of neighbouring layers at a time, and remember the biases.
    tags: [weight-matrix-shape]

  - lesson: Forward propagation
    text: |
      How does a network turn an input into a prediction? **Forward propagation**, or the forward pass, carries activations from layer to layer. It starts from $a^{(1)}=x$. At each layer, take the previous activations, put the bias value 1 in front, multiply by the weight matrix, and apply the activation function:

      $$z^{(l+1)} = \Theta^{(l)} a^{(l)}, \quad a^{(l+1)} = g(z^{(l+1)})$$

      Take sigmoid units and $x=(1,2)$. Let $\Theta^{(1)}$ have the rows $(1,1,-1)$ and $(0,-1,1)$, and let $\Theta^{(2)}=(-1,2,1)$.

      - Hidden unit 1: $z=1+1-2=0$, so $a=0.5$.
      - Hidden unit 2: $z=0-1+2=1$, so $a=0.731$.
      - Output: $z=-1+2\cdot 0.5+0.731=0.731$, so $a=0.675$.

      **Several classes.** Give each class an output unit. The target is **one-hot**: 1 for the true class and 0 elsewhere, such as $(0,1,0)$ for the second of three. The largest output names the predicted class. For two classes, one unit is enough.

      So the task fixes the outer layers: one input for each feature (each pixel, in a greyscale image), and one output for each class. The number and width of the hidden layers are hyperparameters. More units can fit more, but cost more computation and leave more room to overfit.

      **Trap:** saying that the weights travel through the network. They stay fixed on their connections, and the activations travel.

  - id: what-travels-forward
    question: What is passed from layer to layer during forward propagation?
    choices: [Activations, Weights, Gradients, Error terms]
    answer: Activations
    explanation: The weights do not travel. They stay fixed on their connections and transform the values that pass. Errors and gradients go backwards.
    tags: [forward-propagation]

  - id: one-layer-forward
    question: Put the steps of forward propagation through one layer in order.
    order:
      - Take the previous layer's activations
      - Prepend the bias value 1
      - Multiply by the weight matrix
      - Apply the activation function
    explanation: In symbols, $z^{(l+1)}=\Theta^{(l)}a^{(l)}$ and $a^{(l+1)}=g(z^{(l+1)})$, starting from $a^{(1)}=x$.
    tags: [forward-propagation]

  - id: work-out-hidden-activations
    solver: forward-pass
    ask: hidden
    hint: Put a 1 in front of x. Each row of the first matrix then gives one weighted sum.
    tags: [hidden-unit-activations]

  - id: work-out-a-forward-pass
    solver: forward-pass
    ask: output
    with: {layers: [2, 2, 1]}
    hint: Find the hidden activations first, and put a 1 in front of them.
    tags: [forward-propagation]

  - id: one-hot-target
    question: A network has one output unit for each of four classes. Type the target vector for an example of the third class.
    number: [0, 0, 1, 0]
    explanation: This is a one-hot target. At prediction time, the unit with the largest output gives the class.
    tags: [multiclass-network]

  - id: work-out-a-network-class
    solver: forward-pass
    ask: class
    hint: Work out every output unit, and compare them.
    tags: [multiclass-network]

  - id: sizes-fixed-by-the-task
    question: A fully connected network sorts 20 by 20 greyscale images into the ten digits. How many input units and output units does it have, without bias units?
    number: [400, 10]
    explanation: There is one input per feature (pixel) and one output per class. Only the hidden layers are yours to choose.
    tags: [choosing-architecture]

  - id: price-of-more-hidden-units
    question: You make a network's hidden layers ten times as wide. What is the price?
    choices:
      - More computation, and more room to overfit
      - Higher bias, and more room to underfit
      - Nothing, as spare units are simply ignored
      - Nothing, as the number of weights is the same
    answer: More computation, and more room to overfit
    explanation: Extra units are not free. Each has weights that must be computed with and can fit noise, so tune their number on validation data.
    tags: [choosing-architecture]

  - id: problem-size-a-network
    question: A fully connected network sorts greyscale images of {{side}} by {{side}} pixels into {{K}} classes. It has one hidden layer of {{h}} units.
    given:
      side: {from: 4, to: 10}
      h: {from: 11, to: 20}
      K: {from: 3, to: 8}
    parts:
      - question: How many input units has it, without the bias unit?
        name: n
        formula: side^2
        hint: Each pixel is a feature.
      - question: Give the numbers of rows and columns of $\Theta^{(1)}$, biases included.
        formula: '[h, n + 1]'
        mistakes:
          - {formula: '[h, n]', say: Add a column for the bias unit.}
          - {formula: '[n + 1, h]', say: There is a row for each receiving unit.}
      - question: How many parameters has the whole network?
        formula: h * (n + 1) + K * (h + 1)
        marks: 2
        mistakes:
          - {formula: h * n + K * h, say: Each hidden and output unit has a bias too.}
      - question: Which of its sizes is a hyperparameter, to tune on validation data?
        choices: [The number of hidden units, The number of input units, The number of output units, The number of bias units]
        answer: The number of hidden units
    explanation: The data fixes the inputs and outputs. Each matrix has a row for each receiving unit, and a column for each sending unit and the bias.
    tags: [weight-matrix-shape, choosing-architecture]

  - lesson: Logic gates from neurons
    text: |
      What can a hidden layer do that one unit cannot? **Logic gates**, which map inputs of 0 or 1 to an output of 0 or 1, give the smallest example.

      With large weights a sigmoid unit is nearly a switch: $\sigma(10)\approx 1$ and $\sigma(-10)\approx 0$. So only the sign of $z$ matters. To read a unit whose two weights are equal, find $z$ with no input on, with one, and with both:

      | Gate | Is 1 when | Bias, weights | The three sums |
      |---|---|---|---|
      | AND | both are 1 | -30, 20, 20 | -30, -10, 10 |
      | OR | at least one is 1 | -10, 20, 20 | -10, 10, 30 |
      | NOR | neither is 1 | 10, -20, -20 | 10, -10, -30 |
      | NAND | not both are 1 | 30, -20, -20 | 30, 10, -10 |

      If the weights differ, try each input on its own. To design a gate, work backwards. With both weights 20, AND needs $b+20<0$ and $b+40>0$, so the bias lies between -40 and -20. Flipping every sign gives the opposite gate.

      **XOR** is 1 when the inputs differ, and **XNOR** when they are equal. Their two classes sit on opposite diagonals of a square, so they are not linearly separable. One unit's boundary is a straight line, so no single unit computes them.

      One hidden layer does. For XNOR, let one hidden unit compute AND and another NOR, and let the output unit take their OR. For the inputs (0, 0), (0, 1), (1, 0) and (1, 1), AND gives 0, 0, 0, 1 and NOR gives 1, 0, 0, 0. Their OR is 1, 0, 0, 1.

      **Trap:** counting two hidden layers for XNOR. It takes two hidden units, in one layer.

  - id: gate-with-bias-minus-thirty
    question: For inputs of 0 or 1, which logic gate does the sigmoid unit $\sigma(-30+20x_1+20x_2)$ compute?
    choices: [AND, OR, NOR, NAND, XOR]
    answer: AND
    hint: Find the sum with no input on, with one, and with both.
    explanation: The sum is $-30$, $-10$ or $10$ with none, one or both inputs on. Only the last is positive, giving an output near 1.
    tags: [and-neuron]

  - id: gate-with-bias-minus-ten
    question: For inputs of 0 or 1, which logic gate does the sigmoid unit $\sigma(-10+20x_1+20x_2)$ compute?
    choices: [AND, OR, NOR, NAND, XOR]
    answer: OR
    explanation: The sum is $-10$, $10$ or $30$ with none, one or both inputs on, so a single input is enough to overcome the bias.
    tags: [or-neuron]

  - id: gate-with-negative-weights
    question: For inputs of 0 or 1, which logic gate does the sigmoid unit $\sigma(10-20x_1-20x_2)$ compute?
    choices: [AND, OR, NOR, NAND, XOR]
    answer: NOR
    explanation: The sum is $10$, $-10$ or $-30$ with none, one or both inputs on. It is the OR unit with every sign flipped.
    tags: [nor-neuron]

  - id: work-out-a-truth-table
    solver: forward-pass
    ask: truth_table
    hint: For each pair of inputs, find only the sign of the weighted sum.
    tags: [nor-neuron, and-neuron, or-neuron]

  - id: problem-design-a-gate
    question: Design logic gates from the sigmoid unit $\sigma(b + {{w}}x_1 + {{w}}x_2)$. Its inputs are 0 or 1, and it counts as on when its weighted sum is positive.
    given:
      w: {from: 6, to: 30, step: 2}
    parts:
      - question: Which bias $b$ lies in the middle of the range that makes it an AND gate?
        name: b_and
        steps: {lowest: -2 * w, highest: -w}
        formula: (lowest + highest) / 2
        marks: 2
        hint: The sum must be negative with one input on, and positive with both.
        mistakes:
          - {formula: -w / 2, say: Then one input would be enough. That is an OR gate.}
          - {formula: 1.5 * w, say: With a positive bias the unit is always on.}
      - question: And which for an OR gate?
        formula: -w / 2
        mistakes:
          - {formula: w / 2, say: With a positive bias the unit is always on.}
        explanation: The sum must be negative with no input on and positive with one, so $b$ lies between -{{w}} and 0.
      - question: Turn your AND gate into NAND, keeping the size of each number. Give the bias and the two weights.
        formula: '[-b_and, -w, -w]'
        mistakes:
          - {formula: '[b_and, -w, -w]', say: Flip the sign of the bias too.}
      - question: Which gate can no bias and weights give this one unit?
        choices: [XOR, NOR, NAND, OR]
        answer: XOR
    explanation: The bias sets how many inputs must be on. One unit draws one line, which cannot separate the classes of XOR.
    tags: [and-neuron, or-neuron, xnor-network]

  - id: why-one-unit-fails-xnor
    question: Why can no single sigmoid unit compute XNOR?
    answer: Its boundary is a straight line, and XNOR is not linearly separable.
    explanation: The two classes sit on opposite diagonals of a square.
    plot:
      x: [-0.5, 1.5]
      y: [-0.5, 1.5]
      curves:
        output 1: {dots: [[0, 0], [1, 1]]}
        output 0: {dots: [[0, 1], [1, 0]]}
    tags: [xnor-network, why]

  - id: hidden-layers-for-xnor
    question: What is the smallest number of hidden layers with which a network of sigmoid units can compute XNOR?
    choices: [None, One, Two, Three]
    answer: One
    explanation: A second is not needed. One hidden unit computes AND, another NOR, and the output unit takes their OR. With none, the boundary is a line.
    tags: [xnor-network]

  - id: work-out-a-two-layer-truth-table
    question: |
      Two hidden sigmoid units have the weights [{{u0}}, {{u1}}, {{u2}}] and [{{v0}}, {{v1}}, {{v2}}], bias first. The sigmoid output unit has the weights [{{w0}}, {{w1}}, {{w2}}].

      Find the outputs, rounded to 0 or 1, for the inputs (0, 0), (0, 1), (1, 0) and (1, 1).
    given:
      hidden:
        one_of:
          - {u0: -30, u1: 20, u2: 20, v0: 10, v1: -20, v2: -20}
          - {u0: -10, u1: 20, u2: 20, v0: 30, v1: -20, v2: -20}
          - {u0: -10, u1: 20, u2: -20, v0: -10, v1: -20, v2: 20}
      output:
        one_of:
          - {w0: -10, w1: 20, w2: 20}
          - {w0: 10, w1: -20, w2: -20}
          - {w0: -30, w1: 20, w2: 20}
          - {w0: 30, w1: -20, w2: -20}
      x1: [0, 0, 1, 1]
      x2: [0, 1, 0, 1]
    steps:
      a1: round(sigmoid(u0 + u1 * x1 + u2 * x2))
      a2: round(sigmoid(v0 + v1 * x1 + v2 * x2))
      z: w0 + w1 * a1 + w2 * a2
    require: [any(z > 0), any(z < 0)]
    formula: round(sigmoid(z))
    mistakes:
      - {formula: 1 - round(sigmoid(z)), say: 'A positive sum gives 1, and a negative sum gives 0.'}
    hint: Write out each hidden unit's four outputs first.
    explanation: The outputs 1, 0, 0, 1 are XNOR, and 0, 1, 1, 0 are XOR. No single unit computes either.
    tags: [xnor-network]

  - lesson: The cost of a network
    text: |
      Training needs one number that says how wrong the network is. Each of $K$ sigmoid outputs is a small logistic regression, with its own log loss. For an output $h$ with target $y$:

      $$\text{loss}(h, y) = -y\ln h - (1-y)\ln(1-h)$$

      The cost adds this up over all $m$ examples and all $K$ output units, and divides by $m$. Then it adds an L2 penalty:

      $$J = \frac{1}{m}\sum_{i=1}^{m}\sum_{k=1}^{K} \text{loss}(h_k^{(i)}, y_k^{(i)}) + \frac{\lambda}{2m}\sum \Theta^2$$

      Here $(i)$ numbers the examples. The last sum covers the weights of every layer, except the bias weights, which are the first column of each matrix.

      Take one example, with outputs $(0.8, 0.3)$ and target $(1, 0)$. Its loss is $-\ln 0.8-\ln 0.7=0.580$. Let the only weight matrix have the rows $(3, 1)$ and $(5, -2)$, and let $\lambda=0.1$. Without the biases 3 and 5, the penalty is $(0.1/2)(1+4)=0.25$. So $J=0.830$.

      A small network is cheap, but tends to underfit. A large one can overfit, and the usual remedy is to keep its size and raise $\lambda$. Bagging lowers its variance too: networks trained on different bootstrap samples make different errors, which partly cancel.

      **Trap:** dividing by $mK$. The losses are summed over the outputs, and averaged only over the examples.

  - id: two-sums-of-the-network-cost
    question: The cross-entropy cost of a network with $K$ sigmoid outputs has a double sum, apart from its penalty. What do the two sums run over?
    choices:
      - Examples and output units
      - Examples and input features
      - Layers and hidden units
      - Layers and their weights
    answer: Examples and output units
    explanation: Each output unit has its own logistic loss on each example. All $mK$ losses are added, and the total is divided by $m$.
    tags: [network-cost-function]

  - id: penalty-and-bias-weights
    question: Which weights does the textbook L2 penalty of a neural network cover?
    choices:
      - All weights except the bias weights
      - All weights including the bias weights
      - Only the weights into the output layer
      - Only the weights out of the input layer
    answer: All weights except the bias weights
    explanation: Like the intercept in ridge regression, a bias weight only shifts a unit's sum. It does not make the unit more sensitive to its inputs.
    tags: [network-weight-penalty]

  - id: work-out-a-network-penalty
    solver: cross-entropy
    ask: penalty
    hint: Leave out the first column of each matrix.
    tags: [network-weight-penalty]

  - id: network-cost-formula
    question: A network with two sigmoid outputs gives $p$ and $q$ on one example, whose target is $(1, 0)$. What is its cross-entropy cost on that example, without a penalty? Use `p`, `q` and `ln`.
    expression: -ln(p) - ln(1 - q)
    variables: {p: {from: 0, to: 1}, q: {from: 0, to: 1}}
    mistakes:
      - {formula: -ln(p), say: The output whose target is 0 has a loss too.}
      - {formula: (-ln(p) - ln(1 - q))/2, say: 'Sum over the outputs. Only the examples are averaged.'}
      - {formula: -ln(p) - ln(q), say: 'Where the target is 0, use 1 minus the output.'}
    explanation: Each output has its own log loss, $-y\ln h-(1-y)\ln(1-h)$, and the losses are added.
    tags: [network-cost-function]

  - id: work-out-a-network-cost
    solver: cross-entropy
    ask: cost
    hint: Add the log losses of all outputs, and divide by the number of examples. The penalty leaves out the biases.
    tags: [network-cost-function]

  - id: remedy-for-a-large-network
    question: A large network fits its training set almost perfectly and does badly on validation data. What is the usual remedy?
    choices: [Raise the penalty $\lambda$, Lower the penalty $\lambda$, Add a hidden layer, Train for more epochs]
    answer: Raise the penalty $\lambda$
    explanation: Many parameters make overfitting easy, and regularization reins them in. A very small network is cheaper but tends to underfit.
    tags: [network-size-and-fit]

  - id: why-bag-large-networks
    question: Bagging is best known for trees. Why can it also help large neural networks, which overfit on their own?
    answer: They have high variance. Networks trained on different bootstrap samples make different errors, which partly cancel in the average.
    explanation: Bagging works for any flexible model. The price is training, and running, every member.
    tags: [bagging-reduces-variance, why]

  - lesson: 'Backpropagation: the error terms'
    text: |
      Gradient descent needs the derivative of the cost for every weight, but the data gives no targets for the hidden units. **Backpropagation** finds these derivatives with the **chain rule** of calculus: along a chain of functions, the slopes multiply. It works from the output backwards, so each layer reuses the work of the one after it.

      A unit's **error term** $\delta$ is the derivative of the loss with respect to its weighted sum $z$. For sigmoid outputs with cross-entropy, the sigmoid's slope cancels, and leaves:

      $$\delta^{(L)} = a^{(L)} - y$$

      A hidden unit takes blame from each unit that it feeds: that unit's $\delta$ times the weight between them. The total is multiplied by its own slope, which for a sigmoid is $a(1-a)$. For a whole layer, with the bias entry dropped and $\odot$ for multiplying element by element:

      $$\delta^{(l)} = ((\Theta^{(l)})^T \delta^{(l+1)}) \odot a^{(l)} \odot (1 - a^{(l)})$$

      In the forward pass of the earlier lesson, the hidden activations were 0.5 and 0.731, their outgoing weights 2 and 1, and the output 0.675. For $y=1$:

      - Output: $\delta=0.675-1=-0.325$.
      - Hidden unit 1: $\delta=2\cdot(-0.325)\cdot 0.5\cdot 0.5=-0.1625$.
      - Hidden unit 2: $\delta=1\cdot(-0.325)\cdot 0.731\cdot 0.269=-0.064$.

      An error term serves the weights that lead into its unit. So the hidden and output layers get one, and the input layer does not.

      **Trap:** saying that backpropagation minimizes the cost. It only produces the gradient. An optimizer, such as gradient descent, changes the weights.

  - id: what-backprop-produces
    question: What does backpropagation itself produce?
    choices:
      - The gradient of the cost for every weight
      - The weights that minimize the cost
      - The learning rate for every layer
      - The prediction for every example
    answer: The gradient of the cost for every weight
    explanation: It does not minimize anything. A separate optimizer, such as gradient descent, uses that gradient to change the weights.
    tags: [backpropagation-definition]

  - id: rule-behind-backprop
    question: Which rule of calculus does backpropagation apply, layer by layer, from the output backwards?
    typed: [chain rule, chain, chain rule of calculus, multivariable chain rule]
    explanation: A network is a composition of functions. Going backwards lets each layer reuse the derivatives already found for the layers after it.
    tags: [backpropagation-definition]

  - id: output-error-formula
    question: A sigmoid output unit has activation $a$ and target $y$, and the loss is cross-entropy. What is the derivative of the loss with respect to the unit's weighted sum? Use `a` and `y`.
    expression: a - y
    variables: {a: {from: 0, to: 1}, y: {from: 0, to: 1}}
    mistakes:
      - {formula: y - a, say: The sign is reversed.}
      - {formula: (a - y)*a*(1 - a), say: With cross-entropy the sigmoid's slope cancels.}
    explanation: The loss has the slope $(a-y)/(a(1-a))$ in $a$, and the sigmoid has the slope $a(1-a)$ in $z$. The chain rule multiplies them.
    tags: [backprop-output-error]

  - id: output-error-term
    question: A sigmoid output unit trained on cross-entropy gives $a$ = {{a}} for a label $y$ = 1. What is its error term $\delta$, the derivative of the loss with respect to its weighted sum $z$?
    given:
      a: {from: 0.15, to: 0.85, step: 0.1}
    formula: a - 1
    mistakes:
      - {formula: 1 - a, say: The sign is reversed. Raising z lowers the loss here.}
      - {formula: (a - 1) * a * (1 - a), say: With cross-entropy the sigmoid's slope cancels.}
    hint: Compare the output with its target, and mind the sign.
    explanation: The error term is $a-y$. The factor $a(1-a)$ from the sigmoid cancels against the derivative of the logarithm.
    tags: [backprop-output-error]

  - id: work-out-an-output-error
    solver: backprop-gradient
    ask: output_error
    hint: Run the forward pass to the output first.
    tags: [backprop-output-error]

  - id: hidden-unit-error-formula
    question: A hidden sigmoid unit has activation $a$. It feeds just one unit, through the weight $w$, and that unit's error term is $\delta$. What is the hidden unit's error term? Use `a`, `w` and `delta`.
    expression: w*delta*a*(1 - a)
    variables: {a: {from: 0, to: 1}, w: {from: -3, to: 3}, delta: {from: -1, to: 1}}
    mistakes:
      - {formula: w*delta, say: Multiply by the sigmoid's slope too.}
      - {formula: delta*a*(1 - a), say: The error comes back through the weight.}
    explanation: The error returns along the weight, and is scaled by the sigmoid's slope $a(1-a)$.
    tags: [backprop-hidden-error]

  - id: hidden-error-formula
    cloze: A sigmoid hidden layer's error term $\delta^{(l)}$ is {{c1::$(\Theta^{(l)})^T\delta^{(l+1)}$::the error passed back}} times, element by element, {{c2::$a^{(l)}(1-a^{(l)})$::the slope}}.
    explanation: The next layer's errors return along the same weights, and each is scaled by the sigmoid's slope at that unit. The bias entry is dropped.
    tags: [backprop-hidden-error]

  - id: no-error-term-for-the-input
    question: Which layers get an error term $\delta$ in backpropagation? Pick all that apply.
    choices: [The input layer, The first hidden layer, The last hidden layer, The output layer]
    answer: [The first hidden layer, The last hidden layer, The output layer]
    explanation: A layer's error term serves the weights that lead into it, and no weights lead into the input layer.
    tags: [backprop-hidden-error]

  - id: work-out-a-hidden-error
    solver: backprop-gradient
    ask: hidden_error
    hint: Find the output error, and send it back along each hidden unit's outgoing weight.
    tags: [backprop-hidden-error]

  - lesson: 'Backpropagation: gradients and updates'
    text: |
      The error terms are not yet the gradient. A weight matters more when the unit that it feeds has a large error, and when the value that it carries is large. So on one example, its derivative is the $\delta$ at its end times the activation at its start. For a bias weight, that activation is 1.

      A matrix $\Delta^{(l)}$, the **accumulator**, sums these products over the examples:

      $$\Delta^{(l)} := \Delta^{(l)} + \delta^{(l+1)} (a^{(l)})^T$$

      The whole algorithm sets the accumulators to zero. For each example, it runs forward, finds the output error, passes it back through the hidden layers, and adds to the accumulators. At the end it averages, and adds the penalty's gradient:

      $$D_{ij}^{(l)} = \frac{\Delta_{ij}^{(l)} + \lambda \Theta_{ij}^{(l)}}{m}$$

      Row $i$ is the receiving unit, counted from 1. Column $j$ is the sending unit. Column 0 holds the biases, which get no $\lambda$ term.

      Gradient descent then subtracts $\alpha D$ from each weight. A negative derivative raises the weight, and a positive one lowers it.

      To go on with the example, take $m=1$, $\lambda=0$ and $\alpha=0.5$. The weight 2 carries the activation 0.5 into the output, where $\delta=-0.325$. Its derivative is $-0.325\cdot 0.5=-0.1625$, so it becomes $2+0.5\cdot 0.1625=2.081$. The weight -1 carries $x_2=2$ into hidden unit 1, where $\delta=-0.1625$. Its derivative is twice that, so it becomes $-1+0.5\cdot 0.325=-0.8375$.

      **Trap:** thinking that a step strengthens one important neuron and weakens the rest. Each weight follows its own derivative.

  - id: what-one-example-adds
    question: A weight leads from a unit with activation $a$ to a unit with activation $h$ and error term $\delta$. What does this example add to the weight's accumulator? Use any of `a`, `h` and `delta`.
    expression: delta*a
    variables: {a: {from: 0, to: 1}, h: {from: 0, to: 1}, delta: {from: -1, to: 1}}
    mistakes:
      - {formula: delta*h, say: Use the activation that the weight carries. It comes from the sending unit.}
      - {formula: delta*a*h*(1 - h), say: The slope is already part of the error term.}
    explanation: It is the error at the unit that the weight feeds, times the activation that it carries. For a whole layer, that is $\delta^{(l+1)}(a^{(l)})^T$.
    tags: [backprop-accumulator]

  - id: accumulator-to-gradient
    question: Backpropagation has summed $m$ examples into the accumulator $\Delta$, and the cost has the penalty $\frac{\lambda}{2m}\sum\Theta^2$. What is the gradient for a non-bias weight?
    choices:
      - $(\Delta_{ij}+\lambda\Theta_{ij})/m$
      - $\Delta_{ij}$
      - $\Delta_{ij}/m+\lambda\Theta_{ij}$
      - $(\Delta_{ij}-\lambda\Theta_{ij})/m$
    answer: $(\Delta_{ij}+\lambda\Theta_{ij})/m$
    explanation: The accumulator is only a raw sum. It still has to be averaged and given the penalty's gradient, which bias weights go without.
    tags: [backprop-accumulator]

  - id: backprop-steps
    question: Put the steps of backpropagation in order.
    order:
      - Set the accumulators to zero
      - Run an example forward
      - Find the output layer's error
      - Pass the error back through the hidden layers
      - Add the example's share to the accumulators
      - Average, and add the penalty's gradient
    explanation: The middle four steps are repeated for every example, or done for all at once with matrices.
    tags: [backprop-algorithm]

  - id: work-out-a-weight-gradient
    solver: backprop-gradient
    ask: gradient
    hint: You need the error term of the unit that the weight feeds, and the activation that it carries.
    tags: [backprop-accumulator, backpropagation-definition]

  - id: which-weights-go-up
    question: Two weights into the same neuron are $u=2$ and $v=-1$. The cost has the derivative $0.4$ for $u$, and $-0.3$ for $v$. What does a gradient descent step do?
    choices: [It lowers u and raises v, It raises u and lowers v, It raises both, It lowers both]
    answer: It lowers u and raises v
    explanation: Each weight moves against its own derivative. No neuron is singled out, and one neuron's weights can move in opposite directions.
    tags: [backpropagation-intuition]

  - id: problem-one-training-step
    question: |
      A network of sigmoid units learns from $x = [{{x1}}, {{x2}}]$ with $y = {{y}}$. The loss is cross-entropy, with no penalty, and $\alpha = {{alpha}}$. The weights, bias first:

      - Hidden unit 1: [{{u0}}, {{u1}}, {{u2}}]
      - Hidden unit 2: [{{v0}}, {{v1}}, {{v2}}]
      - Output unit: [{{w0}}, {{w1}}, {{w2}}]
    given:
      x1: {one_of: [-2, -1, 2]}
      x2: {one_of: [-1, 1, 2]}
      y: {from: 0, to: 1}
      u0: {one_of: [-1, -0.5, 0.5, 1]}
      u1: {one_of: [-1, -0.5, 0.5, 1]}
      u2: {one_of: [-1, -0.5, 0.5, 1]}
      v0: {one_of: [-1, -0.5, 0.5, 1]}
      v1: {one_of: [-1, -0.5, 0.5, 1]}
      v2: {one_of: [-1, -0.5, 0.5, 1]}
      w0: {one_of: [-2, -1, 1, 2]}
      w1: {one_of: [-2, -1, 1, 2]}
      w2: {one_of: [-2, -1, 1, 2]}
      alpha: {one_of: [0.5, 0.8]}
    require: [all(abs(a - 0.5) < 0.33), any(a != 0.5), 0.3 < abs(delta) < 0.85]
    parts:
      - question: What are the two hidden activations?
        name: a
        steps:
          z1: u0 + u1 * x1 + u2 * x2
          z2: v0 + v1 * x1 + v2 * x2
        formula: sigmoid([z1, z2])
        marks: 2
        hint: Find each unit's weighted sum, starting from its bias.
        mistakes:
          - {formula: '[z1, z2]', say: Those are the weighted sums. Apply the sigmoid.}
      - question: What is the output?
        name: h
        steps:
          z_out: w0 + dot([w1, w2], a)
        formula: sigmoid(z_out)
        mistakes:
          - {formula: 'sigmoid(z_out - w0)', say: The output unit has a bias too.}
      - question: What is the output unit's error term?
        name: delta
        formula: h - y
        mistakes:
          - {formula: y - h, say: The error term is the output minus the target.}
          - {formula: (h - y) * h * (1 - h), say: With cross-entropy the sigmoid's slope cancels.}
      - question: What are the two hidden error terms?
        name: errors
        steps:
          back: delta * [w1, w2]
          slopes: a * (1 - a)
        formula: back * slopes
        marks: 2
        mistakes:
          - {formula: back, say: Multiply by each unit's slope a(1 - a).}
      - question: After one step, what is the weight from the first input, $x_1 = {{x1}}$, into hidden unit 1?
        steps:
          error1: errors[0]
          gradient: error1 * x1
        formula: u1 - alpha * gradient
        tolerance: 0.003
        marks: 2
        mistakes:
          - {formula: 'u1 + alpha * gradient', say: Step against the gradient.}
          - {formula: 'u1 - gradient', say: Multiply the gradient by the learning rate.}
    explanation: Activations go forward, and errors come back along the same weights. A weight's gradient is the error at its end times the value that it carries.
    tags: [forward-propagation, backprop-output-error, backprop-hidden-error, backpropagation-definition]

  - id: problem-accumulate-and-update
    question: A weight of {{theta}}, not a bias, leads from unit A to unit B. On three examples, A's activations are {{a}} and B's error terms are {{delta}}. The penalty is $\frac{\lambda}{2m}\sum\Theta^2$ with $\lambda = {{lam}}$, and $\alpha = {{alpha}}$.
    given:
      theta: {one_of: [-2, -1.5, -1, 1, 1.5, 2]}
      a: {from: 0.2, to: 0.9, size: 3}
      delta: {from: -0.6, to: 0.6, size: 3}
      lam: {one_of: [0.2, 0.3, 0.6]}
      alpha: {one_of: [0.2, 0.5]}
    require: [abs(total) > 0.1, abs(D) > 0.1]
    parts:
      - question: What does the weight's accumulator hold after the three examples?
        name: total
        formula: dot(delta, a)
        hint: Each example adds a product of two numbers.
        mistakes:
          - {formula: sum(delta), say: Multiply each error term by the activation that the weight carries.}
      - question: What is the derivative of the cost for this weight?
        name: D
        formula: (total + lam * theta) / 3
        marks: 2
        mistakes:
          - {formula: total / 3, say: Add the penalty's gradient.}
          - {formula: total / 3 + lam * theta, say: The penalty's term is divided by m too.}
      - question: What is the weight after one step?
        formula: theta - alpha * D
        mistakes:
          - {formula: theta + alpha * D, say: Step against the gradient.}
      - question: What would be left out if it were a bias weight?
        choices: [The penalty's term, The division by m, The error terms, The learning rate]
        answer: The penalty's term
    explanation: The accumulator is a raw sum. Adding the penalty's term and averaging makes it a gradient.
    tags: [backprop-accumulator, network-weight-penalty]

  - lesson: Starting and checking the training
    text: |
      Two things can spoil training without any error message: a bad start, and a wrong gradient.

      **The start.** If all weights start equal, the units of a hidden layer compute the same output and get the same gradient. They move in step and stay copies of each other. To break this symmetry, start each weight at its own small random value between $-\epsilon$ and $\epsilon$. In Octave, `rand(r, c)` is uniform between 0 and 1, so stretch and shift it: `rand(r, c) * 2 * epsilon - epsilon`.

      **The gradient.** Faulty backpropagation code can still seem to train. **Gradient checking** compares it with a slope measured directly. Nudge one parameter both ways by a small $\epsilon$, about $10^{-4}$, and take the **central difference**:

      $$J'(\theta) \approx \frac{J(\theta+\epsilon) - J(\theta-\epsilon)}{2\epsilon}$$

      For $J=\theta^3$ at $\theta=2$, with $\epsilon=0.1$, it is $(9.261-6.859)/0.2=12.01$. The true derivative is 12.

      The whole recipe:

      1. Initialize the weights at random.
      2. Run the forward pass, and compute the cost.
      3. Compute the gradient by backpropagation.
      4. Verify it by gradient checking, then switch the check off.
      5. Let an optimizer iterate until the cost levels off.

      **Trap:** leaving the check on. It needs two evaluations of the cost for every parameter, while backpropagation finds the whole gradient in one pass each way.

  - id: why-not-equal-initial-weights
    question: Every weight of a fully connected sigmoid network, biases included, starts at 0.1. What happens under gradient descent?
    choices:
      - The units of a hidden layer stay copies of each other
      - Every gradient is zero, so none of the weights moves
      - The first few updates pull the hidden units apart
      - The output layer learns, but no hidden weight moves
    answer: The units of a hidden layer stay copies of each other
    explanation: Identical units get identical gradients, so they move in step and the layer acts like one unit. Small random starting values break this symmetry.
    tags: [random-initialization]

  - id: octave-random-weights
    question: In Octave, `rand(r, c)` is uniform between 0 and 1. Which expression gives starting weights between `-epsilon` and `epsilon`?
    choices:
      - '`rand(r, c) * 2 * epsilon - epsilon`'
      - '`rand(r, c) * epsilon - epsilon`'
      - '`rand(r, c) * 2 * epsilon + epsilon`'
      - '`rand(r, c) * epsilon - 2 * epsilon`'
    answer: '`rand(r, c) * 2 * epsilon - epsilon`'
    explanation: Stretch the interval to width $2\epsilon$, then shift it down by $\epsilon$. Each weight gets its own random value.
    tags: [random-initialization, octave]

  - id: gradient-check-formula
    question: Gradient checking finds the costs $A=J(\theta+\epsilon)$ and $B=J(\theta-\epsilon)$. What is its estimate of $J'(\theta)$? Use `A`, `B` and `epsilon`.
    expression: (A - B)/(2*epsilon)
    variables: {A: {from: 0, to: 5}, B: {from: 0, to: 5}, epsilon: {from: 0.01, to: 1}}
    mistakes:
      - {formula: (A - B)/epsilon, say: The two points lie 2ε apart.}
      - {formula: (B - A)/(2*epsilon), say: The sign is reversed.}
    explanation: This central difference is the slope between two nearby points. Nudge one parameter at a time, with $\epsilon$ about $10^{-4}$.
    tags: [gradient-checking]

  - id: why-switch-off-gradient-checking
    question: Why is gradient checking switched off for real training?
    answer: It is very slow, needing two evaluations of the cost for every single parameter.
    explanation: Backpropagation finds the whole gradient in one forward and one backward pass. The check is only a test of that code.
    tags: [gradient-checking, why]

  - id: work-out-a-numerical-gradient
    solver: numerical-gradient
    ask: estimate
    hint: Work out the function a step above the point, and a step below it.
    tags: [gradient-checking]

  - id: network-training-steps
    question: Put these steps for training a network from scratch in order.
    order:
      - Initialize the weights at random
      - Run the forward pass and compute the cost
      - Compute the gradient by backpropagation
      - Verify it by gradient checking
      - Let an optimizer iterate until the cost levels off
    explanation: Each step needs the one before it. Checking comes before the long run, because a wrong gradient can still seem to train.
    tags: [network-training-recipe]
