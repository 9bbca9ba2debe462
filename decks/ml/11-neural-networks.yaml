title: Neural networks
description: Neurons and layers, forward propagation, the cost and backpropagation.
lenient: true

cards:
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
    tags: [mcculloch-pitts]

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
    tags: [activation-function]

  - id: work-out-one-neuron
    solver: forward-pass
    ask: output
    with: {layers: [3, 1]}
    tags: [activation-function, artificial-neuron]

  - id: value-of-a-bias-unit
    question: A hidden layer of a network has a bias unit, $a_0$. What value does it output?
    number: 1
    explanation: It is fixed at 1 and has no incoming connections. Its outgoing weights are learned and act as the next layer's intercepts.
    tags: [bias-unit]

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
    question: One neuron with the identity activation and labels $\pm 1$ is trained on the loss $\max(0,-y\hat y)$. Which classic model is it?
    typed: [perceptron, Rosenblatt perceptron, perceptron algorithm, perceptron model, single-layer perceptron]
    explanation: This loss charges only for points on the wrong side. Changing the activation and the loss turns the same neuron into different models.
    tags: [neuron-as-perceptron-or-svm]

  - id: hidden-layer-name
    question: What are the layers between a network's input layer and its output layer called?
    typed: [hidden layers, hidden]
    explanation: The data gives the inputs and the targets, but never the values that these layers should take.
    tags: [hidden-layers]

  - id: read-activation-notation
    question: In neural network notation, what does $a_3^{(2)}$ stand for?
    choices:
      - The activation of unit 3 in layer 2
      - The activation of unit 2 in layer 3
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

  - id: shape-of-a-weight-matrix
    question: A layer of 5 units feeds a layer of 3, bias units not counted. With $z=\Theta a$ and the bias weights included, what shape is $\Theta$?
    choices: [$3\times 6$, $3\times 5$, $5\times 4$, $4\times 6$]
    answer: $3\times 6$
    explanation: There is a row for each receiving unit, and a column for each sending unit plus the bias. Nothing feeds the next layer's bias unit.
    tags: [weight-matrix-shape]

  - id: work-out-a-parameter-count
    solver: shapes-and-parameter-counts
    ask: parameters
    tags: [weight-matrix-shape]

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

  - id: work-out-a-forward-pass
    solver: forward-pass
    ask: output
    with: {layers: [2, 2, 1]}
    tags: [forward-propagation]

  - id: row-of-a-weight-matrix
    question: A network computes its hidden layer as $g(\Theta^{(1)}x)$. What does one row of $\Theta^{(1)}$ hold?
    choices:
      - The weights going into one hidden unit
      - The weights coming out of one input unit
      - The weights coming out of one hidden unit
      - The weights for one training example
    answer: The weights going into one hidden unit
    explanation: Row $i$ gives $a_i^{(2)}=g(\sum_j \Theta_{ij}^{(1)}x_j)$, with $x_0=1$. A column holds the weights that leave one input.
    tags: [hidden-unit-activations]

  - id: work-out-hidden-activations
    solver: forward-pass
    ask: hidden
    tags: [hidden-unit-activations]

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
    tags: [nor-neuron, and-neuron, or-neuron]

  - id: hidden-layers-for-xnor
    question: What is the smallest number of hidden layers with which a network of sigmoid units can compute XNOR?
    choices: [None, One, Two, Three]
    answer: One
    explanation: A second is not needed. One hidden unit computes AND, another NOR, and the output unit takes their OR. With none, the boundary is a line.
    tags: [xnor-network]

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
    tags: [xnor-network]

  - id: work-out-a-two-layer-truth-table
    solver: forward-pass
    ask: truth_table
    with: {gate: xnor}
    tags: [xnor-network]

  - id: one-hot-target
    question: A network has one output unit for each of four classes. Type the target vector for an example of the third class.
    number: [0, 0, 1, 0]
    explanation: This is a one-hot target. At prediction time, the unit with the largest output gives the class.
    tags: [multiclass-network]

  - id: work-out-a-network-class
    solver: forward-pass
    ask: class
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
      - More computation, and more room to underfit
      - Nothing, as spare units are simply ignored
      - Nothing, as the number of weights is the same
    answer: More computation, and more room to overfit
    explanation: Extra units are not free. Each has weights that must be computed with and can fit noise, so tune their number on validation data.
    tags: [choosing-architecture]

  - id: remedy-for-a-large-network
    question: A large network fits its training set almost perfectly and does badly on validation data. What is the usual remedy?
    choices: [Raise the penalty $\lambda$, Lower the penalty $\lambda$, Add a hidden layer, Train for more epochs]
    answer: Raise the penalty $\lambda$
    explanation: Many parameters make overfitting easy, and regularization reins them in. A very small network is cheaper but tends to underfit.
    tags: [network-size-and-fit]

  - id: two-sums-of-the-network-cost
    question: The cross-entropy cost of a network with $K$ sigmoid outputs has a double sum, apart from its penalty. What do the two sums run over?
    choices:
      - Examples and output units
      - Examples and input features
      - Layers and hidden units
      - Layers and output units
    answer: Examples and output units
    explanation: Each output unit has its own logistic loss on each example. All $mK$ losses are added, and the total is divided by $m$.
    tags: [network-cost-function]

  - id: work-out-a-network-cost
    solver: cross-entropy
    ask: cost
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
    tags: [network-weight-penalty]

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

  - id: which-weights-go-up
    question: What decides whether a gradient descent step raises or lowers one weight of a network?
    choices:
      - Which way that weight must move to lower the cost
      - Whether it belongs to the most important neuron
      - Whether it is above or below its layer's mean weight
      - Which way that neuron's other weights are moving
    answer: Which way that weight must move to lower the cost
    explanation: Each weight is blamed by its own effect on the error. No neuron is singled out, and one neuron's weights can move in opposite directions.
    tags: [backpropagation-intuition]

  - id: output-error-term
    question: A sigmoid output unit trained on cross-entropy gives $a$ = {{a}} for a label $y$ = 1. What is its error term $\delta$, the derivative of the loss with respect to its weighted sum $z$?
    given:
      a: {from: 0.15, to: 0.85, step: 0.1}
    formula: a - 1
    mistakes:
      - {formula: 1 - a, say: The sign is reversed. Raising z lowers the loss here.}
      - {formula: (a - 1) * a * (1 - a), say: With cross-entropy the sigmoid's slope cancels.}
    explanation: The error term is $a-y$. The factor $a(1-a)$ from the sigmoid cancels against the derivative of the logarithm.
    tags: [backprop-output-error]

  - id: work-out-an-output-error
    solver: backprop-gradient
    ask: output_error
    tags: [backprop-output-error]

  - id: hidden-error-formula
    cloze: A sigmoid hidden layer's error term $\delta^{(l)}$ is {{c1::$(\Theta^{(l)})^T\delta^{(l+1)}$::the error passed back}} times, element by element, {{c2::$a^{(l)}(1-a^{(l)})$::the slope}}.
    explanation: The next layer's errors return along the same weights, and each is scaled by the sigmoid's slope at that unit. The bias entry is dropped.
    tags: [backprop-hidden-error]

  - id: no-error-term-for-the-input
    question: True or false? To find the gradient of every weight, backpropagation needs no error term $\delta$ for the input layer.
    choices: [True, False]
    answer: True
    explanation: A layer's error term serves the weights that lead into it, and no weights lead into the input layer.
    tags: [backprop-hidden-error]

  - id: work-out-a-hidden-error
    solver: backprop-gradient
    ask: hidden_error
    tags: [backprop-hidden-error]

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

  - id: what-one-example-adds
    cloze: In backpropagation, each example adds {{c1::$\delta^{(l+1)}(a^{(l)})^T$}} to the accumulator $\Delta^{(l)}$ for the weights from layer $l$ to layer $l+1$.
    explanation: A weight's share is the error at the unit that it feeds, times the activation of the unit that it comes from.
    tags: [backprop-accumulator]

  - id: work-out-a-weight-gradient
    solver: backprop-gradient
    ask: gradient
    tags: [backprop-accumulator, backpropagation-definition]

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
    tags: [random-initialization]

  - id: gradient-check-formula
    cloze: |
      Gradient checking tests backpropagation against the central difference
      $$J'(\theta)\approx {{c1::\frac{J(\theta+\epsilon)-J(\theta-\epsilon)}{2\epsilon} }}$$
    explanation: This is the slope between two nearby points. Nudge one parameter at a time, with $\epsilon$ about $10^{-4}$.
    tags: [gradient-checking]

  - id: why-switch-off-gradient-checking
    question: Why is gradient checking switched off for real training?
    answer: It is very slow, needing two evaluations of the cost for every single parameter.
    explanation: Backpropagation finds the whole gradient in one forward and one backward pass. The check is only a test of that code.
    tags: [gradient-checking]

  - id: work-out-a-numerical-gradient
    solver: numerical-gradient
    ask: estimate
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
