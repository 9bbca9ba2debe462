title: Deep learning in practice
description: Architectures, unstable gradients, dropout, batch normalization and fine-tuning in PyTorch.
lenient: true

cards:
  - lesson: What deep learning is for
    text: |
      Nobody can write down good features for telling a cat from a dog in raw pixels. Yet in classical machine learning, people must design the features by hand.

      **Deep learning** uses neural networks with many layers, often of different types. "Deep" refers to the number of layers. Such a network learns its own features from raw data during training, which is called **representation learning**. In an image network, early layers come to detect edges, later ones textures and parts, and the last ones whole objects.

      The main ideas are decades old. They were held back by too little computing power and data, and boomed from about 2012, when both had become plentiful.

      Data matters because of **capacity**, the range of functions that a model can fit. As data grows, a simple model levels off, while a large network often keeps improving. The plot sketches this tendency.

      Deep learning suits a task when data is plentiful, the features are very many (images, text), their link to the target is complex, and a **black box**, a model that is hard to explain, is acceptable.

      **Trap:** reaching for it every time. With a hundred rows, or decisions that must be explained, a simple model is usually the better choice.
    plot:
      x: [0, 100]
      y: [0, 1]
      x_label: data
      y_label: score
      curves: {simple model: 0.6*(1-exp(-x/6)), large network: 1.15*x/(x+30)}

  - id: what-deep-refers-to
    question: What does the word "deep" in deep learning refer to?
    choices: [The number of layers, The size of the training set, The number of epochs, The width of each layer]
    answer: The number of layers
    explanation: Deep learning is machine learning with networks of many stacked layers, often of different types, each building on the last.
    tags: [deep-learning-definition]

  - id: who-designs-the-features
    question: Where do the features come from in classical machine learning, and where in deep learning?
    answer: Classically, people design them by hand. A deep network learns them from raw data during training.
    explanation: Given only pixels, an image network forms its own detectors for edges, textures and parts. This is representation learning.
    tags: [representation-learning]

  - id: why-deep-learning-waited
    question: Deep learning boomed from about 2012. What had mainly held it back in the decades before?
    choices:
      - Too little computing power and data
      - No way to find the gradients of hidden layers
      - No network design that suited images
      - A proof that extra layers add nothing
    answer: Too little computing power and data
    explanation: Backpropagation and convolutional networks were both in use by 1990. Fast GPUs and large labelled datasets came much later.
    tags: [deep-learning-rise]

  - id: performance-against-data
    question: As data grows, how do a simple model and a large network tend to compare?
    answer: The simple model plateaus, while the large network keeps improving.
    explanation: Limited capacity cannot use the extra data. It is a tendency, not a law.
    plot:
      x: [0, 100]
      y: [0, 1]
      x_label: data
      y_label: score
      curves: {simple model: 0.6*(1-exp(-x/6)), large network: 1.15*x/(x+30)}
    tags: [capacity-and-data]

  - id: best-case-for-deep-learning
    question: Which task suits deep learning best?
    choices:
      - Tagging photos, with millions of labelled examples
      - Predicting yield from 80 rows of five measurements
      - Scoring loans, with every decision explained to a court
      - Fitting a trend that is known to be a straight line
    answer: Tagging photos, with millions of labelled examples
    explanation: It has plentiful data, very many features and a complex link to the target, and a black box is acceptable.
    tags: [when-deep-learning-fits]

  - lesson: Convolutions, channels and feature maps
    text: |
      A fully connected layer has separate weights for every pixel, so it must learn what an edge looks like anew at each position.

      A **convolution** instead slides one small grid of weights, a **filter** (or kernel), across the image. At each position it takes the weighted sum of the pixels under it. The same weights are used everywhere, so a pattern is detected alike wherever it appears.

      In one dimension, slide the filter $(-1, 1)$ along the pixels $(0, 0, 5, 5, 0)$. The first position gives $-1\cdot 0+1\cdot 0=0$, the second $-1\cdot 0+1\cdot 5=5$, and all four give $(0, 5, 0, -5)$. This filter detects edges.

      The grid of one filter's outputs is a **feature map**: it shows where the filter's pattern occurs. A **channel** is one grid in a stack. A colour image has three: red, green and blue. Each filter reads all the channels of its input and makes one feature map, so a layer with 10 filters outputs 10 channels. A network of such layers is **convolutional**.

      A **tensor** is an array with any number of axes. PyTorch, a Python library for deep learning, holds a mini-batch of images or feature maps as a tensor of shape (batch, channels, height, width). So 8 colour images of 32 by 32 pixels have the shape (8, 3, 32, 32).

      **Trap:** thinking that channels are always colours. After the first layer, each channel is one filter's feature map.

  - id: convolution-filter-name
    question: A convolution slides a small grid of learned weights across an image. What is that grid called?
    typed: [filter, kernel, convolution filter, convolution kernel, convolutional filter, convolutional kernel]
    reject: [feature map]
    explanation: At each position it takes a weighted sum of the pixels under it, always with the same weights.
    tags: [convolution]

  - id: feature-map-name
    question: One filter is applied at every position of an image. What is the grid of its outputs called?
    typed: [feature map, activation map, output channel, output feature map, channel]
    explanation: It shows where the filter's pattern occurs, and forms one channel of the layer's output.
    tags: [convolution]

  - id: channels-after-a-convolution
    question: A convolutional layer with 12 filters, each 5 by 5, gets a colour image with 3 channels. How many channels has its output?
    number: 12
    explanation: Each filter reads all 3 input channels, and makes one feature map.
    tags: [convolution]

  - id: why-convolutions-share-weights
    question: Why does a convolutional layer use the same weights at every position of the image?
    answer: A pattern can appear anywhere, so one filter can detect it everywhere. That also needs far fewer parameters.
    explanation: A fully connected layer would have to learn the same edge again at each position.
    tags: [convolution, why]

  - id: image-batch-axes
    question: Put the axes of a batch of images in the order that PyTorch's 2D layers expect.
    order: [Batch, Channels, Height, Width]
    explanation: Each image is a 3D tensor with its channels first, and a batch stacks them. So 32 colour images of 28 by 28 have shape (32, 3, 28, 28).
    tags: [convolutional-batch-norm]

  - lesson: A tour of architectures
    text: |
      Sentences vary in length, and many datasets have no labels. Each such problem has led to an **architecture**, a way of arranging layers.

      **Recurrent neural network (RNN).** It reads a sequence one element at a time, and carries forward a **hidden state**, a running summary of what it has read. It uses the same weights at every step, so a longer sequence needs no more parameters.

      **Sequence-to-sequence.** An **encoder** reads the input sequence, and a **decoder** writes the output sequence. To translate "il pleut", the encoder takes in two words and the decoder writes three: "it is raining". The first versions used an RNN for each half.

      **Transformer** (2017). It replaces recurrence with **attention**: each position draws directly on the others, weighted by how relevant they are. It underlies most leading language models.

      **Autoencoder.** An encoder squeezes the input into a short code, and a decoder is trained to rebuild the input from it. No labels are needed. Train a convolutional network of this shape to output a class for each pixel instead, and it performs **image segmentation**.

      **Generative adversarial network (GAN).** A **generator** turns random noise into synthetic samples. A **discriminator** is trained to tell them from real ones, and the generator is trained to fool it.

      **Trap:** thinking that a basic GAN's generator alters real samples. It never sees one, and learns only through the discriminator.

  - id: recurrent-network-name
    question: Which kind of neural network reads a sequence one element at a time, carrying a hidden state forward?
    typed: [recurrent neural network, RNN, recurrent network, recurrent, recurrent net, LSTM, GRU, recurrent neural net, recurrent NN]
    explanation: The hidden state is a running summary of all that has been read so far. LSTMs and GRUs are kinds of recurrent network.
    tags: [recurrent-networks]

  - id: rnn-shares-its-weights
    question: True or false? A recurrent network has the same number of parameters whether it reads 10 words or 1,000.
    choices: [True, False]
    answer: True
    explanation: The same weights are used at every step. Only the hidden state changes along the sequence.
    tags: [recurrent-networks]

  - id: halves-of-sequence-to-sequence
    cloze: A sequence-to-sequence model translates French into English. Its {{c1::encoder}} takes in the French, and its {{c1::decoder}} writes the English.
    explanation: With one half reading and the other writing, the sequences can differ in length and word order. The original versions used an RNN for each half.
    tags: [sequence-to-sequence]

  - id: what-replaces-recurrence
    question: Which mechanism does the Transformer use, instead of recurrence, to relate the positions of a sequence?
    typed: [attention, self-attention, attention mechanism, self-attention mechanism, multi-head attention, multi-head self-attention, scaled dot-product attention]
    explanation: Each position draws directly on the others, however far away. Introduced in 2017, the design underlies most leading language models.
    tags: [transformer]

  - id: autoencoder-name
    question: A network squeezes each image into 32 numbers, and is trained to reproduce that same image from them. What is this kind of network called?
    typed: [autoencoder, auto encoder, autoencoder network, AE]
    explanation: The code is too small for plain copying, so the encoder must keep what matters most. No labels are needed.
    tags: [autoencoder]

  - id: class-for-every-pixel
    question: A convolutional encoder-decoder is trained to output a class for each pixel, instead of rebuilding the image. What is this task called?
    typed: [image segmentation, segmentation, semantic segmentation, semantic image segmentation, pixel-wise segmentation, pixel-wise classification]
    explanation: The network has the shape of an autoencoder, but its target is a map of labels, such as road, car and sky.
    tags: [autoencoder]

  - id: gan-discriminator-job
    question: In a generative adversarial network (GAN), what is the discriminator trained to do?
    choices:
      - Tell real samples from generated ones
      - Turn random noise into realistic samples
      - Compress real samples into a short code
      - Sort real samples into their classes
    answer: Tell real samples from generated ones
    explanation: The generator is trained to fool it, so each network's progress forces the other to improve.
    tags: [generative-adversarial-network]

  - id: gan-generator-input
    question: What does the generator of a basic generative adversarial network (GAN) take as its input?
    choices: [Random noise, A real sample, A class label, The discriminator's weights]
    answer: Random noise
    explanation: It turns each noise vector into a synthetic sample. It learns about real data only through the discriminator's gradients.
    tags: [generative-adversarial-network]

  - lesson: Vanishing and exploding gradients
    text: |
      Why not simply stack a hundred layers? Because backpropagation multiplies the gradient by one factor for each layer that it passes: the weight times the activation's slope.

      In a chain of $n$ layers of one unit, each with weight $w$ and slope $s$, these factors compound exponentially:

      $$\text{total factor} = (w s)^n$$

      **Vanishing gradients.** If the factors are mostly below 1 in size, almost nothing reaches the early layers, and they barely learn. A sigmoid's slope is at most 0.25. Even at that slope, ten layers with $w=2$ give $0.5^{10}\approx 0.001$. These help:

      - ReLU, whose slope is 1 wherever the unit is **active**, that is, where its weighted sum is positive.
      - **Skip connections**, which add a layer's input to a later layer's output, so that the gradient can bypass the layers between.
      - Careful initialization, and normalization layers (a later lesson).

      **Exploding gradients.** If the factors are mostly above 1 in size, the gradient grows instead: $2^{10}=1024$. The updates become huge, and the loss diverges or turns to NaN ("not a number"). **Gradient clipping** caps the size of the gradient before each update. Careful initialization helps here too.

      **Trap:** clipping against vanishing gradients. Clipping only shrinks gradients that are too large.

  - id: early-layers-barely-learn
    question: In a 30-layer sigmoid network the last layers learn, but the weights of the first layers barely move. What is this problem called?
    typed: [vanishing gradients, vanishing gradient problem, vanishing gradients problem, gradient vanishing, vanishing]
    reject: [exploding gradients]
    explanation: Each layer multiplies the gradient by its weights and a sigmoid slope of at most 0.25. Unless the weights are large, it shrinks exponentially.
    tags: [vanishing-gradients]

  - id: gradient-through-depth-formula
    question: A gradient passes back through $n$ layers of one unit. Each has weight $w$ and activation slope $s$. By what factor is it multiplied in all? Use `n`, `w` and `s`.
    expression: (w*s)^n
    variables: {n: {from: 2, to: 8, whole: true}, w: {from: 0.5, to: 3}, s: {from: 0.1, to: 1}}
    mistakes:
      - {formula: n*w*s, say: 'The factors multiply, so raise to the power.'}
      - {formula: w^n, say: Each layer's slope is a factor too.}
    explanation: The chain rule gives one factor $ws$ for each layer. Below 1 in size it vanishes with depth, and above 1 it explodes.
    tags: [vanishing-gradients, exploding-gradients]

  - id: cures-for-vanishing-gradients
    question: Which of these help against vanishing gradients? Pick all that apply.
    choices: [ReLU activations, Skip connections (shortcuts past layers), Gradient clipping, More sigmoid layers]
    answer: [ReLU activations, Skip connections (shortcuts past layers)]
    explanation: An active ReLU has slope 1, and a skip connection lets the gradient bypass layers. Clipping only shrinks gradients that are too large.
    tags: [vanishing-gradients]

  - id: work-out-a-vanishing-gradient
    solver: gradient-through-depth
    ask: factor
    with: {slope: 0.25}
    hint: Find the factor of one layer first.
    tags: [vanishing-gradients]

  - id: why-gradients-explode
    question: Why can gradients explode in a deep network?
    answer: Backpropagation multiplies one factor per layer, and factors above 1 in size compound exponentially.
    explanation: $1.5^{30}$ is about 190,000. The updates become huge, and the loss diverges or turns to NaN.
    tags: [exploding-gradients, why]

  - id: gradient-clipping-name
    question: Which remedy for exploding gradients caps the size of the gradient before each update?
    typed: [gradient clipping, clipping, gradient norm clipping, norm clipping, clip the gradient, clipping the gradient, clip gradients, grad clipping, clip]
    explanation: A gradient above the limit is scaled down, so one bad batch cannot throw the weights far. Careful initialization helps too.
    tags: [exploding-gradients]

  - id: work-out-an-exploding-gradient
    solver: gradient-through-depth
    ask: factor
    with: {weight: 1.5, slope: 1}
    hint: Find the factor of one layer first. The layers' factors multiply.
    tags: [exploding-gradients]

  - id: problem-gradient-in-a-chain
    question: A gradient of {{g}} passes back through {{n}} sigmoid layers of one unit. Each has weight {{w}} and activation {{a}}.
    given:
      g: {one_of: [10, 20, 50]}
      n: {from: 3, to: 5}
      w: {one_of: [1.5, 2, 2.5]}
      a: {one_of: [0.2, 0.3, 0.4, 0.6, 0.7, 0.8]}
    parts:
      - question: By what factor does one layer multiply the gradient?
        name: factor
        marks: 2
        steps: {slope: a * (1 - a)}
        formula: w * slope
        hint: Get the sigmoid's slope from its activation.
        mistakes:
          - {formula: w * a, say: The slope of a sigmoid is a(1 - a).}
      - question: What is the gradient after all {{n}} layers?
        formula: g * factor^n
        mistakes:
          - {formula: g * factor * n, say: 'The factors multiply, so raise to the power.'}
      - question: What would it be with active ReLU units and the same weights?
        formula: g * w^n
      - question: Which remedy suits a much deeper chain of those ReLU layers?
        choices: [Gradient clipping, Larger initial weights, A higher learning rate, More training examples]
        answer: Gradient clipping
    explanation: With sigmoids the factor is below 1, so the gradient vanishes. An active ReLU has slope 1, so with weights of {{w}} it explodes.
    tags: [vanishing-gradients, exploding-gradients]

  - lesson: Dropout
    text: |
      A large network can overfit by building fragile teams, in which one unit works only if certain others do. This is **co-adaptation**.

      **Dropout** is a regularizer that breaks such teams up. In training, it sets each unit's output to zero with probability $p$. A new random selection, the **mask**, is drawn for every forward pass. No unit can count on any one input, so the network learns redundant, robust features.

      Each mask gives a different thinned network, and all of them share their weights. Predicting with the full network approximates averaging this huge ensemble.

      On average, the share $1-p$ of the units stays active. The usual form, **inverted dropout**, scales them up in training, which keeps each unit's expected output the same:

      $$\text{output of a kept unit} = \frac{a}{1-p}$$

      With $p=0.2$, the activations $(4, 8, 2)$ and the mask $(1, 0, 1)$, where 1 keeps, the output is $(5, 0, 2.5)$. At prediction time dropout is off, and the layer passes $(4, 8, 2)$ on unchanged.

      Training loss is thus measured on a weakened network, and validation loss on the whole one. So the training loss can be the higher of the two.

      PyTorch keeps its layers in `torch.nn`, imported as `nn`. In `nn.Dropout(p=0.3)`, `p` is the probability of zeroing an element, and not of keeping it.

      **Trap:** saying that dropout freezes units. A dropped unit is silent for that pass, and sends nothing on.

  - id: what-dropout-does
    question: What happens to a unit that dropout selects during training?
    choices:
      - Its output is set to zero for that pass
      - It still gives output, but its weights are frozen
      - It is removed from the network for good
      - Its weights are reset to random values
    answer: Its output is set to zero for that pass
    explanation: A dropped unit is silent, not frozen, and sends nothing on. A new random selection is drawn for every forward pass.
    tags: [dropout]

  - id: what-dropout-is-for
    question: Which problem is dropout meant to reduce?
    choices: [Overfitting, Underfitting, Vanishing gradients, Slow prediction]
    answer: Overfitting
    explanation: It is a regularizer. Random silencing makes the training set harder to memorize, so it tends to make an underfitted network worse.
    tags: [dropout]

  - id: work-out-the-active-units
    solver: dropout-output
    ask: active
    hint: Start from the chance that one unit is kept.
    tags: [dropout]

  - id: dropout-stops-co-adaptation
    question: Why does dropout push a network towards redundant, robust features?
    answer: A unit cannot count on any one of its inputs being there, so it has to draw on many.
    explanation: Relying on particular other units is called co-adaptation. If the ear detector is sometimes silent, the network must also learn to know a cat by its whiskers.
    tags: [dropout-co-adaptation, why]

  - id: dropout-ensemble-members
    question: Dropout can be seen as training a huge ensemble. What are its members?
    choices:
      - Thinned networks that share their weights
      - Small networks fitted one after another
      - Full networks saved at different epochs
      - Full networks fitted to bootstrap samples
    answer: Thinned networks that share their weights
    explanation: Each mask picks out one thinned network, and $n$ units allow $2^n$ masks. Predicting with the full network approximates their average.
    tags: [dropout-as-ensemble]

  - id: inverted-dropout-factor
    question: Inverted dropout drops each unit with probability {{p}}. By what factor are the surviving activations multiplied during training?
    given:
      p: {one_of: [0.1, 0.2, 0.25, 0.4, 0.6, 0.75]}
    steps: {kept: 1 - p}
    formula: 1 / kept
    mistakes:
      - {formula: 1 / p, say: Divide by the chance of being kept.}
      - {formula: kept, say: The survivors must grow to make up for the dropped units.}
    hint: The expected output must stay the same, though only some units survive.
    explanation: A unit survives with probability {{kept}}, so dividing by that keeps its expected value unchanged.
    tags: [dropout-at-inference]

  - id: inverted-dropout-formula
    question: Inverted dropout drops each unit with probability $p$. In training, what does a kept unit with activation $a$ pass on? Use `a` and `p`.
    expression: a/(1 - p)
    variables: {a: {from: 0, to: 5}, p: {from: 0.05, to: 0.95}}
    mistakes:
      - {formula: a/p, say: Divide by the chance of being kept.}
      - {formula: a*(1 - p), say: The survivors must grow to make up for the dropped units.}
    explanation: The unit is kept with probability $1-p$, so its expected output is $a$ again.
    tags: [dropout-at-inference]

  - id: dropout-when-predicting
    question: What does a layer of inverted dropout, with drop probability $p$, do at prediction time?
    choices:
      - It passes its input on unchanged
      - It multiplies its input by $1-p$
      - It divides its input by $1-p$
      - It zeroes a random share $p$ of its input
    answer: It passes its input on unchanged
    explanation: The survivors were already divided by $1-p$ during training, so nothing is left to rescale.
    tags: [dropout-at-inference]

  - id: work-out-a-dropout-output
    solver: dropout-output
    ask: output
    with: {mode: training}
    hint: Apply the mask, and then rescale what is left.
    tags: [dropout-at-inference, dropout]

  - id: training-loss-above-validation
    question: A network with heavy dropout reports a training loss above its validation loss. What is the likeliest reason?
    choices:
      - Units are dropped in training but not in validation
      - The network has overfitted its validation examples
      - The network has overfitted its training examples
      - Dropout adds a weight penalty to the training loss
    answer: Units are dropped in training but not in validation
    explanation: Training loss is measured on a randomly weakened network, while validation uses the whole one. Nothing need be wrong.
    tags: [dropout-train-loss]

  - id: pytorch-dropout-layer
    question: Using PyTorch's `nn`, create a dropout layer that keeps each element with probability 0.8. Give just the expression.
    code:
      - nn.Dropout(p=0.2)
      - nn.Dropout(0.2)
      - nn.Dropout(p=1 - 0.8)
      - nn.Dropout(1 - 0.8)
      - torch.nn.Dropout(p=0.2)
      - torch.nn.Dropout(0.2)
    explanation: The argument `p` is the probability of zeroing an element, and not of keeping it.
    tags: [pytorch-dropout]

  - id: problem-dropout-in-both-modes
    question: Four units have the activations {{a}}, followed by inverted dropout with drop probability {{p}}. The next unit sums them with the weights {{w}}, and has no bias.
    given:
      a: {from: 1, to: 9, size: 4}
      w: {from: 1, to: 3, size: 4}
      p: {one_of: [0.2, 0.25, 0.4, 0.6]}
      mask: {one_of: [[1, 0, 1, 1], [0, 1, 1, 0], [1, 1, 0, 1], [1, 0, 0, 1], [0, 1, 1, 1]]}
    parts:
      - question: A training pass draws the mask {{mask}}, where 1 keeps. What are the four outputs of the dropout layer?
        name: out
        formula: a * mask / (1 - p)
        marks: 2
        hint: The kept units must make up for the dropped ones.
        mistakes:
          - {formula: a * mask, say: Divide the survivors by 1 - p.}
          - {formula: a * mask / p, say: Divide by the chance of being kept.}
      - question: What is the next unit's weighted sum on that pass?
        formula: dot(w, out)
        tolerance: 0.02
      - question: What is it at prediction time?
        formula: dot(w, a)
        mistakes:
          - {formula: 'dot(w, a) * (1 - p)', say: Inverted dropout rescales in training only.}
      - question: Averaged over the random masks, how does the sum in training compare with that?
        choices: [It is the same, It is smaller, It is larger, It depends on the weights]
        answer: It is the same
    explanation: Dividing by $1-p$ keeps each unit's expected output unchanged, and so that of any weighted sum.
    tags: [dropout, dropout-at-inference]

  - lesson: Batch normalization in training
    text: |
      Scaling the inputs speeds up gradient descent. But a hidden layer's inputs change their scale whenever the weights before it change. Keeping them on a steady scale makes optimization easier, and allows a larger learning rate.

      **Batch normalization** (batch norm) does this at any hidden layer. It treats each feature, meaning each unit of the layer, separately. Over the examples of the current mini-batch, it finds that feature's mean $\mu$ and variance $\sigma^2$, and standardizes:

      $$\hat x = \frac{x - \mu}{\sqrt{\sigma^2 + \epsilon}}$$

      This variance divides by the batch size, and not by one less. The tiny $\epsilon$ prevents division by zero.

      Mean 0 and variance 1 are not always best. So each feature also has a learned **scale** $\gamma$ and **shift** $\beta$, with which the network chooses its spread and mean:

      $$y = \gamma \hat x + \beta$$

      Say one feature has the values 1, 5, 5 and 9 in a batch. Then $\mu=5$ and $\sigma^2=(16+0+0+16)/4=8$. With $\epsilon=0$, the 9 becomes $\hat x=4/\sqrt{8}=1.414$. With $\gamma=2$ and $\beta=1$, its output is 3.828.

      **Trap:** taking it for a regularizer that keeps the weights small. It puts no penalty on them. It regularizes only mildly, through the noise in each batch's statistics.

  - id: main-job-of-normalization
    question: What is the main purpose of normalizing a network's inputs or activations?
    choices:
      - To make optimization easier and faster
      - To regularize by keeping the weights small
      - To make the activations normally distributed
      - To cut the number of parameters to learn
    answer: To make optimization easier and faster
    explanation: Values on a steady scale allow a larger learning rate. It puts no penalty on weights; batch norm regularizes only mildly, through batch noise.
    tags: [normalization-benefits]

  - id: batch-norm-standardizing-formula
    question: A feature has mean $\mu$ and variance $v$ in a mini-batch. What does batch normalization make of its value $x$, before the scale and shift? Use `x`, `mu`, `v` and the small constant `epsilon`.
    expression: (x - mu)/sqrt(v + epsilon)
    variables: {x: {from: -5, to: 5}, mu: {from: -5, to: 5}, v: {from: 0.1, to: 9}, epsilon: {from: 0.01, to: 1}}
    mistakes:
      - {formula: (x - mu)/(v + epsilon), say: Divide by the root of the variance.}
      - {formula: (x - mu)/(sqrt(v) + epsilon), say: The ε goes under the root.}
      - {formula: (x - mu)/sqrt(v), say: 'Add ε to the variance, so that it cannot be 0.'}
    explanation: The small $\epsilon$ prevents division by zero. This variance divides by the batch size, and not by one less.
    tags: [batch-norm-normalize]

  - id: what-batch-norm-averages-over
    question: In training, batch normalization gets 32 examples with 100 features each. Which means does it compute?
    choices:
      - 100 means, each over the 32 examples
      - 32 means, one for each example
      - One mean over all the 3,200 values
      - 100 means, each over the whole training set
    answer: 100 means, each over the 32 examples
    explanation: Each feature is standardized over the current mini-batch. Averaging over one example's features is layer normalization.
    tags: [batch-norm-normalize]

  - id: batch-norm-in-hidden-layers
    question: True or false? Batch normalization is meant for a network's raw inputs rather than for its hidden layers.
    choices: [True, False]
    answer: False
    explanation: It can be used at any hidden layer. Scaling the inputs once does not keep deeper layers on a steady scale as the weights change.
    tags: [batch-norm-normalize]

  - id: work-out-batch-standardizing
    solver: batch-norm-training
    ask: normalized
    hint: For each feature, find the mean and variance over the examples.
    tags: [batch-norm-normalize]

  - id: why-scale-and-shift
    question: Why does batch normalization follow its standardizing with a learned $y=\gamma\hat x+\beta$?
    answer: So that the network can choose each feature's spread ($\gamma$) and mean ($\beta$).
    explanation: Mean 0 and variance 1 are not always best. They would hold a sigmoid near its almost linear middle, for example.
    tags: [batch-norm-scale-shift, why]

  - id: work-out-a-batch-norm-output
    solver: batch-norm-training
    ask: output
    hint: Standardize each feature over the batch first. Scale it before you shift it.
    tags: [batch-norm-scale-shift]

  - lesson: Batch normalization in use
    text: |
      A prediction should not depend on which other examples share its batch. So in training, batch norm also keeps a **running mean** and **running variance** of each feature. These are moving averages: each batch pulls them a little towards its own statistics, by a share $\rho$ called the **momentum** (0.1 in PyTorch).

      $$\mu_{\text{run}} := (1-\rho)\,\mu_{\text{run}} + \rho\,\mu_{\text{batch}}$$

      A running mean of 4 and a batch mean of 9 give $0.9\cdot 4+0.1\cdot 9=4.5$.

      At prediction time, in **evaluation mode**, the stored statistics replace the batch's. With running mean 4, running variance 9, $\gamma=2$, $\beta=1$ and $\epsilon=0$, the value 10 gives $2\cdot(10-4)/3+1=5$, in a batch of any size.

      **Images.** A convolution treats a pattern alike wherever it appears, and separate statistics for each pixel position would undo that. So batch norm keeps one mean and variance for each channel, pooled over batch, height and width.

      | Input shape | PyTorch layer | Learned parameters |
      |---|---|---|
      | (batch, 30) | `nn.BatchNorm1d(30)` | 60 |
      | (batch, 8, height, width) | `nn.BatchNorm2d(8)` | 16 |

      The argument is the number of features or channels, never the batch size. Each has one $\gamma$ and one $\beta$.

      **Trap:** counting the running statistics as learnable parameters. They are stored, but gradient descent does not train them.

  - id: batch-norm-statistics-when-predicting
    question: Which mean and variance does batch normalization use at prediction time?
    choices:
      - Moving averages gathered in training
      - Those of the batch that is being predicted
      - Those of the last batch seen in training
      - A fixed mean of 0 and a fixed variance of 1
    answer: Moving averages gathered in training
    explanation: With stored statistics, an example's output does not depend on which others share its batch.
    tags: [batch-norm-inference]

  - id: prediction-batch-size
    question: True or false? In evaluation mode, a network with batch normalization should get one example at a time, so that the examples do not affect each other.
    choices: [True, False]
    answer: False
    explanation: It uses stored statistics then, so any batch size gives the same outputs. A single example is possible, but not required.
    tags: [batch-norm-inference]

  - id: work-out-batch-norm-when-predicting
    solver: batch-norm-inference
    ask: output
    hint: Ask which mean and variance apply in evaluation mode.
    tags: [batch-norm-inference]

  - id: work-out-a-running-mean
    solver: batch-norm-inference
    ask: running_mean
    hint: Find the batch's mean, and blend it with the old value.
    tags: [batch-norm-inference]

  - id: problem-batch-norm-through
    question: In a training batch, one feature has the values {{x}}. Its batch norm layer has $\gamma = {{gamma}}$, $\beta = {{beta}}$ and a running mean of {{old}}. Take $\epsilon = 0$.
    given:
      x: {from: 1, to: 12, size: 4}
      gamma: {one_of: [0.5, 2, 3]}
      beta: {one_of: [-2, -1, 1, 2]}
      old: {from: 1, to: 4}
    require: [sum(x) % 4 == 0, var(x) > 2, 'x[0] != mean(x)', mean(x) != old]
    parts:
      - question: What is the batch mean?
        name: mu
        formula: mean(x)
      - question: What variance does the layer standardize with?
        name: v
        formula: mean((x - mu)^2)
        hint: Average the squared distances from the mean.
        mistakes:
          - {formula: sample_var(x), say: 'Batch norm divides by the batch size, and not by one less.'}
      - question: What is the layer's output for the first value, {{x[0]}}?
        steps:
          x_hat: (x[0] - mu) / sqrt(v)
        formula: gamma * x_hat + beta
        tolerance: 0.005
        marks: 2
        mistakes:
          - {formula: 'gamma * (x[0] - mu) / v + beta', say: Divide by the root of the variance.}
          - {formula: gamma * (x_hat + beta), say: 'Scale first, and then shift.'}
      - question: A momentum of 0.1 weights the new batch. What is the new running mean?
        formula: 0.9 * old + 0.1 * mu
        mistakes:
          - {formula: 0.1 * old + 0.9 * mu, say: The old value keeps the weight 0.9.}
      - question: Why does the layer keep a running mean?
        choices:
          - So that a prediction is independent of its batch
          - So that gradient descent can learn the mean
          - So that the weights are kept from growing large
          - So that the variance can never fall to zero
        answer: So that a prediction is independent of its batch
    explanation: Training standardizes with the batch's own statistics. Evaluation uses the running ones.
    tags: [batch-norm-normalize, batch-norm-scale-shift, batch-norm-inference]

  - id: pytorch-batch-norm-for-features
    question: Using PyTorch's `nn`, create a batch normalization layer for input of shape (64, 120), where 64 is the batch size. Give just the expression.
    code:
      - nn.BatchNorm1d(120)
      - nn.BatchNorm1d(num_features=120)
      - torch.nn.BatchNorm1d(120)
      - torch.nn.BatchNorm1d(num_features=120)
    explanation: The argument is the feature count, never the batch size. The layer learns 120 scales and 120 shifts.
    tags: [pytorch-batchnorm1d]

  - id: batch-norm-1d-parameter-count
    question: How many learnable parameters does `nn.BatchNorm1d(50)` have?
    number: 100
    explanation: Each feature has a scale and a shift. Its running mean and variance are stored too, but they are not learned by gradient descent.
    tags: [pytorch-batchnorm1d, batch-norm-scale-shift]

  - id: work-out-batch-norm-1d-parameters
    solver: shapes-and-parameter-counts
    ask: batch_norm
    with: {norm: 1d}
    hint: Ask what the layer learns for each feature.
    tags: [pytorch-batchnorm1d]

  - id: means-in-convolutional-batch-norm
    question: Convolutional batch normalization gets feature maps of shape (batch 8, channels 16, height 5, width 5). How many means does it compute?
    number: 16
    explanation: There is one per channel, pooled over batch, height and width.
    tags: [convolutional-batch-norm]

  - id: why-statistics-per-channel
    question: Why does convolutional batch normalization share its statistics across all the pixel positions of a channel?
    answer: So that a pattern is treated alike wherever it appears in the image.
    explanation: A convolution applies the same filter everywhere. Separate statistics for each position would undo that.
    tags: [convolutional-batch-norm, why]

  - id: work-out-a-channel-variance
    solver: batch-norm-training
    ask: channel_variance
    hint: Pool each channel's pixels from all the images.
    tags: [convolutional-batch-norm]

  - id: pytorch-batch-norm-for-feature-maps
    question: Using PyTorch's `nn`, create a batch normalization layer for feature maps of shape (32, 16, 28, 28). Give just the expression.
    code:
      - nn.BatchNorm2d(16)
      - nn.BatchNorm2d(num_features=16)
      - torch.nn.BatchNorm2d(16)
      - torch.nn.BatchNorm2d(num_features=16)
    hint: The shape is (batch, channels, height, width).
    explanation: The argument is the number of channels. The layer learns one scale and one shift for each, whatever the image size.
    tags: [pytorch-batchnorm2d]

  - id: work-out-batch-norm-2d-parameters
    solver: shapes-and-parameter-counts
    ask: batch_norm
    with: {norm: 2d}
    hint: The argument counts channels. Ask what the layer learns for each.
    tags: [pytorch-batchnorm2d]

  - lesson: Fine-tuning, and predicting in PyTorch
    text: |
      A few hundred labelled images are too few to train a deep network. **Transfer learning** reuses what a model learned on a source task for a different target task. It is called **inductive** when the target task has some labelled data. The usual method is **fine-tuning**:

      1. Load a network that was **pretrained** on a large dataset.
      2. Replace its final layer, which has an output for each old class, by one with an output for each new class. Freeze the early layers.
      3. Train the unfrozen layers on the small dataset.
      4. Evaluate on held-out data from the new task.

      A **frozen** layer still computes its output, but its weights are not updated. The early layers are frozen because they detect generic patterns, such as edges, that carry over between tasks.

      Take layers of 20, 10 and 100 units. Give the output layer 3 units instead, and freeze the first matrix. Only $3\cdot(10+1)=33$ parameters are left to train.

      ```python
      for param in layer.parameters():
          param.requires_grad = False  # freeze it

      model.train()  # dropout on, batch statistics
      model.eval()   # dropout off, running statistics
      predictions = model(x)
      ```

      A PyTorch network is a **module**. Its `train()` and `eval()` only set the mode, and you predict by calling the module itself.

      **Trap:** looking for `model.predict(x)`, which a module does not have. And `torch.no_grad()` only stops the tracking of gradients: it leaves dropout on.

  - id: transfer-learning-name
    question: A network trained on everyday photos is fine-tuned on a few hundred labelled X-rays. What is the general name for reusing what was learned on one task for another?
    typed: [inductive transfer learning, transfer learning, inductive transfer, transfer]
    reject: [transductive transfer learning]
    explanation: It is inductive transfer learning, since the target task differs from the source task and has some labelled data of its own.
    tags: [inductive-transfer-learning]

  - id: fine-tuning-order
    question: Put the steps of fine-tuning a network in order.
    order:
      - Load a network pretrained on a large dataset
      - Replace its final layer and freeze the early ones
      - Train the unfrozen layers on the small dataset
      - Evaluate on held-out data from the new task
    explanation: Only a few weights are left to learn, so a small dataset is enough.
    tags: [fine-tuning-steps]

  - id: why-replace-the-final-layer
    question: Why is a pretrained classifier's final layer replaced for fine-tuning?
    answer: It has one output for each of the old classes, and the new task needs one for each new class.
    explanation: To go from 1,000 kinds of object to 5 kinds of flower, swap the 1,000 outputs for 5 fresh ones.
    tags: [fine-tuning-steps, why]

  - id: which-layers-to-freeze
    question: When you fine-tune an image network on a small dataset, which layers do you usually freeze, and why?
    choices:
      - The early ones, as they detect generic patterns
      - The early ones, as they detect the old task's classes
      - The last ones, as they detect generic patterns
      - The last ones, as they detect the old task's classes
    answer: The early ones, as they detect generic patterns
    explanation: Edges and textures are useful for almost any image task. The last layers are specific to the old task, so they must change.
    tags: [freezing-early-layers]

  - id: frozen-layer-still-computes
    question: True or false? A frozen layer is skipped in the forward pass.
    choices: [True, False]
    answer: False
    explanation: It still computes its output, on which the later layers depend. Only its weights stop being updated.
    tags: [freezing-early-layers]

  - id: pytorch-freeze-a-parameter
    question: In PyTorch, inside `for param in layer.parameters():`, write the line that freezes `param`.
    code:
      - param.requires_grad = False
      - param.requires_grad_(False)
      - param.requires_grad_(requires_grad=False)
    explanation: No gradient is computed for it, so the optimizer leaves it alone.
    tags: [freezing-early-layers]

  - id: work-out-the-trainable-parameters
    solver: shapes-and-parameter-counts
    ask: trainable
    hint: Change the output layer's size first. Then count the unfrozen matrices, with their biases.
    tags: [fine-tuning-steps]

  - id: problem-fine-tune-a-network
    question: A pretrained, fully connected network has {{n}} inputs, hidden layers of {{h1}} and {{h2}} units, and 100 outputs. You fine-tune it for {{K}} classes, and freeze the weights and biases of the first hidden layer.
    given:
      n: {one_of: [50, 64, 80]}
      h1: {one_of: [20, 30, 40]}
      h2: {from: 8, to: 16}
      K: {from: 3, to: 7}
    parts:
      - question: How many parameters has the new output layer, with its biases?
        name: head
        marks: 2
        formula: K * (h2 + 1)
        hint: Each new class gets one unit, fed by the last hidden layer.
        mistakes:
          - {formula: K * h2, say: Each output unit has a bias too.}
          - {formula: 100 * (h2 + 1), say: That is the old output layer.}
      - question: How many parameters are trained in all?
        name: trained
        formula: h2 * (h1 + 1) + head
        mistakes:
          - {formula: h1 * (n + 1) + h2 * (h1 + 1) + head, say: The first hidden layer is frozen.}
      - question: What share of the new network's parameters is that, from 0 to 1?
        steps: {frozen: h1 * (n + 1)}
        formula: trained / (trained + frozen)
        mistakes:
          - {formula: trained / frozen, say: 'Divide by all the parameters, trained and frozen.'}
      - question: Why does freezing help when the new dataset is small?
        choices:
          - Fewer weights are free to overfit it
          - The forward pass skips those layers
          - It adds labelled examples to the data
          - It keeps the old classes as outputs
        answer: Fewer weights are free to overfit it
    explanation: The frozen layer keeps the generic features from pretraining, so the few new examples have less to determine.
    tags: [fine-tuning-steps, freezing-early-layers]

  - id: pytorch-switch-to-evaluation
    question: Which call makes the PyTorch module `model` turn dropout off and use batch normalization's running statistics?
    code:
      - model.eval()
      - model.train(False)
      - model.train(mode=False)
    explanation: It only sets the mode and evaluates nothing. `model.train()` switches back.
    tags: [pytorch-train-eval-mode]

  - id: predicting-with-dropout-off
    question: A PyTorch module `model` is in training mode. How do you get its predictions for `x` with dropout off?
    choices:
      - Call `model.eval()`, then `model(x)`
      - Call `model.predict(x)`
      - Call `model(x)` inside `torch.no_grad()`
      - Call `model.eval(x)`
    answer: Call `model.eval()`, then `model(x)`
    explanation: A module has no built-in `predict`, and `eval` takes no input. `torch.no_grad()` stops gradient tracking but leaves the mode alone.
    tags: [pytorch-train-eval-mode]
