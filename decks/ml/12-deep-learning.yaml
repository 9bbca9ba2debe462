title: Deep learning in practice
description: Architectures, unstable gradients, dropout, batch normalization and fine-tuning in PyTorch.
lenient: true

cards:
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

  - id: what-replaces-recurrence
    question: Which mechanism does the Transformer use, instead of recurrence, to relate the positions of a sequence?
    typed: [attention, self-attention, attention mechanism, self-attention mechanism, multi-head attention, multi-head self-attention, scaled dot-product attention]
    explanation: Each position draws directly on the others, however far away. Introduced in 2017, the design underlies most leading language models.
    tags: [transformer]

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

  - id: early-layers-barely-learn
    question: In a 30-layer sigmoid network the last layers learn, but the weights of the first layers barely move. What is this problem called?
    typed: [vanishing gradients, vanishing gradient problem, vanishing gradients problem, gradient vanishing, vanishing]
    reject: [exploding gradients]
    explanation: Each layer multiplies the gradient by its weights and a sigmoid slope of at most 0.25. Unless the weights are large, it shrinks exponentially.
    tags: [vanishing-gradients]

  - id: cures-for-vanishing-gradients
    question: Which of these help against vanishing gradients? Pick all that apply.
    choices: [ReLU activations, Skip connections, Gradient clipping, More sigmoid layers]
    answer: [ReLU activations, Skip connections]
    explanation: An active ReLU has slope 1, and a skip connection lets the gradient bypass layers. Clipping only shrinks gradients that are too large.
    tags: [vanishing-gradients]

  - id: work-out-a-vanishing-gradient
    solver: gradient-through-depth
    ask: factor
    with: {slope: 0.25}
    tags: [vanishing-gradients]

  - id: why-gradients-explode
    question: Why can gradients explode in a deep network?
    answer: Backpropagation multiplies one factor per layer, and factors above 1 in size compound exponentially.
    explanation: $1.5^{30}$ is about 190,000. The updates become huge, and the loss diverges or turns to NaN.
    tags: [exploding-gradients]

  - id: gradient-clipping-name
    question: Which remedy for exploding gradients caps the size of the gradient before each update?
    typed: [gradient clipping, clipping, gradient norm clipping, norm clipping, clip the gradient, clipping the gradient, clip gradients, grad clipping, clip]
    explanation: A gradient above the limit is scaled down, so one bad batch cannot throw the weights far. Careful initialization helps too.
    tags: [exploding-gradients]

  - id: work-out-an-exploding-gradient
    solver: gradient-through-depth
    ask: factor
    with: {weight: 1.5, slope: 1}
    tags: [exploding-gradients]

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
    tags: [dropout]

  - id: dropout-stops-co-adaptation
    question: Why does dropout push a network towards redundant, robust features?
    answer: A unit cannot count on any one of its inputs being there, so it has to draw on many.
    explanation: Relying on particular other units is called co-adaptation. If the ear detector is sometimes silent, the network must also learn to know a cat by its whiskers.
    tags: [dropout-co-adaptation]

  - id: dropout-ensemble-members
    question: Dropout can be seen as training a huge ensemble. What are its members?
    choices:
      - Thinned networks that share their weights
      - Thinned networks that each have their own weights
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
    explanation: A unit survives with probability {{kept}}, so dividing by that keeps its expected value unchanged.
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
    tags: [dropout-at-inference, dropout]

  - id: training-loss-above-validation
    question: A network with heavy dropout reports a training loss above its validation loss. What is the likeliest reason?
    choices:
      - Units are dropped in training but not in validation
      - Units are dropped in validation but not in training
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
    cloze: |
      With mini-batch mean $\mu$ and variance $\sigma^2$, batch normalization first computes
      $$\hat x={{c1::\frac{x-\mu}{\sqrt{\sigma^2+\epsilon}} }}$$
    explanation: The small $\epsilon$ prevents division by zero. This variance divides by the batch size, and not by one less.
    tags: [batch-norm-normalize]

  - id: what-batch-norm-averages-over
    question: In training, batch normalization gets 32 examples with 100 features each. Which means does it compute?
    choices:
      - 100 means, each over the 32 examples
      - 32 means, each over the 100 features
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
    tags: [batch-norm-normalize]

  - id: why-scale-and-shift
    question: Why does batch normalization follow its standardizing with a learned $y=\gamma\hat x+\beta$?
    answer: So that the network can choose each feature's spread ($\gamma$) and mean ($\beta$).
    explanation: Mean 0 and variance 1 are not always best. They would hold a sigmoid near its almost linear middle, for example.
    tags: [batch-norm-scale-shift]

  - id: work-out-a-batch-norm-output
    solver: batch-norm-training
    ask: output
    tags: [batch-norm-scale-shift]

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
    tags: [batch-norm-inference]

  - id: work-out-a-running-mean
    solver: batch-norm-inference
    ask: running_mean
    tags: [batch-norm-inference]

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
    tags: [pytorch-batchnorm1d]

  - id: image-batch-axes
    question: Put the axes of a batch of images in the order that PyTorch's 2D layers expect.
    order: [Batch, Channels, Height, Width]
    explanation: Each image is a 3D tensor with its channels first, and a batch stacks them. So 32 colour images of 28 by 28 have shape (32, 3, 28, 28).
    tags: [convolutional-batch-norm]

  - id: means-in-convolutional-batch-norm
    question: Convolutional batch normalization gets feature maps of shape (batch 8, channels 16, height 5, width 5). How many means does it compute?
    number: 16
    explanation: There is one per channel, pooled over batch, height and width.
    tags: [convolutional-batch-norm]

  - id: why-statistics-per-channel
    question: Why does convolutional batch normalization share its statistics across all the pixel positions of a channel?
    answer: So that a pattern is treated alike wherever it appears in the image.
    explanation: A convolution applies the same filter everywhere. Separate statistics for each position would undo that.
    tags: [convolutional-batch-norm]

  - id: work-out-a-channel-variance
    solver: batch-norm-training
    ask: channel_variance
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
    tags: [pytorch-batchnorm2d]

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

  - id: transfer-learning-name
    question: A network trained on everyday photos is fine-tuned on a few hundred labelled X-rays. Fine-tuning is one case of which kind of learning, in which one task helps with another?
    typed: [inductive transfer learning, transfer learning, inductive transfer, transfer, inductive]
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
    tags: [fine-tuning-steps]

  - id: work-out-the-trainable-parameters
    solver: shapes-and-parameter-counts
    ask: trainable
    tags: [fine-tuning-steps]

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

  - id: pytorch-freeze-a-parameter
    question: In PyTorch, inside `for param in layer.parameters():`, write the line that freezes `param`.
    code:
      - param.requires_grad = False
      - param.requires_grad_(False)
      - param.requires_grad_(requires_grad=False)
    explanation: No gradient is computed for it, so the optimizer leaves it alone.
    tags: [freezing-early-layers]

  - id: frozen-layer-still-computes
    question: True or false? A frozen layer is skipped in the forward pass.
    choices: [True, False]
    answer: False
    explanation: It still computes its output, on which the later layers depend. Only its weights stop being updated.
    tags: [freezing-early-layers]
