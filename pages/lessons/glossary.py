"""The course's terms and symbols, each with one or two plain sentences. `terms.py` finds them in a text."""

from __future__ import annotations

from typing import NamedTuple


class Term(NamedTuple):
    """`spellings` are separated by " | ", and the first is its name. Capitals and plurals with -s are found too.

    A term with `topics` has this meaning only there. A topic is a page in lower case, or an algorithm's key.
    """

    spellings: str
    meaning: str
    topics: tuple[str, ...] = ()


_BOOSTING = ("boosting",)
_TREES = ("trees", "tree", "forest")
_BAYES = ("bayes", "gaussian")
_SVM = ("svm",)
_NEURAL = ("neural", "perceptron", "network")
_REGRESSION = ("regression",)

# Where two terms have one spelling, the first that fits the topic is used.
GLOSSARY = (
    # Regression
    Term("regression", "Predicting a number, such as a price, and not a class.", _REGRESSION),
    Term("residual", "The true y of a point, minus the model's prediction for it."),
    Term("RMSE", "The root mean squared error, √(mean of (h − y)²), where h is the prediction. It is the typical size "
         "of an error, in the units of y."),
    Term("MAE", "The mean absolute error: how far a prediction is from the true number, on average."),
    Term("R²", "The share of the variance of y that the model explains. It is 1 for perfect predictions, 0 for always "
         "predicting the mean, and below 0 for worse ones."),
    Term("least squares", "Choosing the weights that make the sum of the squared errors smallest."),
    Term("normal equation", "Equations whose solution is the least squares fit. They say that the gradient is 0."),
    Term("extrapolate", "To predict for values that lie outside those of the training points."),
    Term("polynomial degree | degree", "The highest power of x. Degree 1 is a line, and degree 2 is a parabola.",
         _REGRESSION),
    Term("ridge", "A penalty of λ·Σθ² for the weights θ. It makes all of them smaller."),
    Term("lasso", "A penalty of λ·Σ|θ| for the weights θ. It sets some of them to exactly 0."),
    Term("learning rate | α", "The learning rate α (alpha) sets how far the weights move in each step.", _REGRESSION),
    Term("stochastic", "Each step follows the gradient of one example, chosen at random.", _REGRESSION),
    Term("batch", "Each step follows the gradient of all the examples.", _REGRESSION),
    Term("neighbours", "The k training points whose x is closest. Their mean y is the prediction.", _REGRESSION),
    Term("forest | random forest", "Many trees, whose answers are averaged. Each learns from its own random sample of "
         "the points.", _REGRESSION),
    Term("cross-validation", "The points are divided into k folds. Each fold in turn is predicted by a model that was "
         "trained on the others.", _REGRESSION),
    # Data and models
    Term("attribute | feature", "Something that is known about each example. It is a column of the table, or a number "
         "that is worked out from the columns, such as x²."),
    Term("polynomial degree", "The highest total power in the features. Degree 2 gives x, y, x², xy and y²."),
    Term("classifier", "A model that predicts the class of an example from its attributes."),
    Term("boundary | decision boundary", "The line or curve at which the predicted class changes."),
    Term("misclassified", "The model predicts a class that is not the true class of this example."),
    Term("noise", "Random variation in the data. It tells nothing about new examples, so a model should not learn it."),
    Term("standardise | standardised", "To rescale a column so that its mean is 0 and its standard deviation is 1."),
    Term("standard deviation | sd", "How far the values typically are from their mean: √variance."),
    Term("variance", "A measure of spread: the average squared distance of the values from their mean."),
    Term("correlation", "How closely two attributes follow a straight line together, from −1 to 1."),
    Term("covariance", "How two attributes vary together. It is positive if one tends to be high when the other is."),
    Term("principal component | PCA", "Principal component analysis (PCA) finds the directions in which the data "
         "varies most. Each direction becomes a new column."),
    Term("XOR", "“Exclusive or”: true when exactly one of two inputs is true. No straight line separates its classes."),
    Term("neighbours", "The training points that are closest to a place. The k closest vote on its class.",
         ("neighbours",)),
    # Trees
    Term("node", "One box of a tree. It holds the training rows that reach it.", _TREES),
    Term("root", "The first node of a tree. It holds all the training rows.", _TREES),
    Term("leaf | leaves", "A node with no test. It gives the tree's answer for the rows that reach it.",
         (*_TREES, *_REGRESSION)),
    Term("split", "A test on one attribute, which divides the rows of a node among its branches.", _TREES),
    Term("depth", "The number of tests on the longest path from the root of a tree to a leaf."),
    Term("impurity | pure", "Impurity measures how mixed the classes in a node are. A pure node has only one class, "
         "and an impurity of 0."),
    Term("entropy", "A measure of impurity, in bits: −Σ p log₂ p, where p is each class's share of the rows. It is 0 "
         "for one class, and 1 for two classes of equal size."),
    Term("Gini", "A measure of impurity: 1 − Σ p², where p is each class's share of the rows. It is 0 for one class, "
         "and 0.5 for two classes of equal size."),
    Term("gain | information gain", "How much a split lowers the impurity: the node's impurity minus the weighted mean "
         "of its branches' impurities. With entropy, it is called information gain.", _TREES),
    Term("gain ratio", "The gain divided by the split information. It is lower for a split with many small branches."),
    Term("split information | split info", "The entropy of the sizes of a split's branches. Many small branches make "
         "it large."),
    Term("greedy", "A greedy method takes the step that is best now, and never goes back to change it."),
    Term("pruning", "Replacing parts of a tree with leaves, so that the tree is simpler and learns less noise."),
    Term("pre-pruning", "Stopping a tree early while it grows, for example when no split gains enough."),
    Term("α", "Alpha is the cost of one leaf in cost-complexity pruning. A larger α gives a smaller tree.", _TREES),
    Term("CART", "A method that grows a tree with two branches at every test. It usually uses Gini."),
    Term("ID3", "A method that grows a tree by information gain, with one branch for each value of a category."),
    Term("C4.5", "The successor of ID3. It chooses splits by gain ratio, and prunes the tree afterwards."),
    Term("forest | random forest", "Many trees that vote. Each learns from its own random sample of the rows."),
    Term("out-of-bag | out of bag", "A row is out of bag for a tree if it was not in that tree's sample. So it can be "
         "used to test that tree."),
    Term("boosting | AdaBoost", "Small trees are grown one after another, and then they vote. Each tree gives more "
         "weight to the rows that the tree before it got wrong."),
    Term("stump", "A tree with only one test."),
    Term("round", "One step of boosting. It grows one tree, and then changes the weights of the rows.", _BOOSTING),
    Term("ε", "Epsilon is the error of one tree: the share of the rows' weight that it gets wrong.", _BOOSTING),
    Term("α", "Alpha is how much one tree counts in the vote. A tree with a smaller error has a larger α.", _BOOSTING),
    # Bayes
    Term("prior", "The probability of a class before we look at the example: P(class)."),
    Term("likelihood", "How probable the observed values are if the example is of this class: P(values | class)."),
    Term("posterior", "The probability of a class after we have seen the example: P(class | values). It is "
         "prior × likelihood, divided by the evidence."),
    Term("evidence", "What we have observed about the example. In Bayes' theorem, it is the probability of those "
         "values over all the classes: P(values).", _BAYES),
    Term("naive Bayes", "A classifier that uses Bayes' theorem. It assumes that, within each class, the attributes "
         "are independent."),
    Term("independent", "Two attributes are independent if the value of one tells nothing about the other.", _BAYES),
    Term("Gaussian | bell curve | bell", "The normal distribution: a bell-shaped curve with a mean μ and a standard "
         "deviation σ.", _BAYES),
    Term("density", "The height of a probability curve at one value. It is not a probability, and can be above 1."),
    Term("μ", "Mu is the mean of an attribute's values within one class.", _BAYES),
    Term("σ", "Sigma is the standard deviation of an attribute within one class. σ² is the variance.", _BAYES),
    Term("smoothing", "Adding a little to every count, so that an unseen value does not get probability 0."),
    Term("Laplace", "Smoothing that adds 1 to every count."),
    Term("m-estimate", "Smoothing that adds m imaginary rows to each class, shared among the attribute's values."),
    Term("belief network", "A diagram of which variables depend directly on which, with a table of probabilities for "
         "each variable."),
    # Lines and margins
    Term("SVM | support vector machine", "A support vector machine is a classifier that looks for the boundary with "
         "the widest margin between two classes."),
    Term("margin", "The space that an SVM keeps on each side of its boundary. The margin of one point is y·f(x), "
         "which is below 0 on the wrong side and 1 at the edge of that space.", _SVM),
    Term("street", "The band around the boundary, from one margin line to the other. Its width is 2/‖w‖.", _SVM),
    Term("hard margin", "An SVM that allows no point inside the margin or on the wrong side of the boundary."),
    Term("soft margin", "An SVM that allows points inside the margin or on the wrong side, but adds a cost for each."),
    Term("support vector", "A training point that is on the margin, inside it or on the wrong side. Only these points "
         "decide where the boundary is."),
    Term("slack | ξ", "The slack ξ (xi) says how far a point is past its own margin line. It is 0 outside the margin, "
         "and above 1 on the wrong side of the boundary."),
    Term("C", "The cost of one unit of slack. A large C allows few violations of the margin, and a small C gives a "
         "wider margin.", _SVM),
    Term("α", "Alpha is the weight of one training point in the SVM's solution. Only a support vector can have α "
         "above 0.", _SVM),
    Term("‖w‖", "The length of the weight vector w: the square root of the sum of the squared weights."),
    Term("kernel", "A function that measures how similar two points are. With a kernel such as RBF, an SVM can learn "
         "a curved boundary."),
    Term("RBF", "The radial basis function kernel. It treats two points as similar when they are close together."),
    Term("γ", "Gamma is a number in the kernel's formula. With RBF, a larger γ means that each point affects a smaller "
         "area.", _SVM),
    Term("logistic regression", "A classifier that turns a weighted sum of the attributes into a probability."),
    Term("loss", "A number that says how bad a prediction is. Training tries to make the total loss small."),
    Term("hinge loss", "The SVM's loss, max(0, 1 − y·f(x)). It is 0 for a point that is outside the margin on the "
         "correct side."),
    Term("log loss", "The loss −ln p, where p is the probability that the model gives to the true class."),
    Term("λ", "Lambda is the strength of the penalty on large weights. A larger λ gives smaller weights."),
    Term("θ", "Theta stands for the weights of a model. θ₀ is the constant term.", ("svm", "logistic", *_REGRESSION)),
    Term("L2 penalty | regularisation", "An extra cost for large weights. It keeps the model simple, and so reduces "
         "overfitting."),
    Term("L1 penalty", "An extra cost for the size of each weight, |w|. It pulls many weights close to 0."),
    # Neurons
    Term("sigmoid | σ", "The sigmoid σ(z) = 1 / (1 + e⁻ᶻ) is an S-shaped function. It turns any number into one "
         "between 0 and 1.", (*_SVM, *_NEURAL, "logistic")),
    Term("neuron", "It multiplies each input by a weight, adds the results, and passes the sum through a function."),
    Term("perceptron", "A single neuron that learns by correcting its weights after each mistake."),
    Term("weight", "A number that multiplies one input. Training changes the weights.",
         (*_SVM, *_NEURAL, "logistic", *_REGRESSION)),
    Term("bias", "A constant that a neuron adds to its weighted sum. It is the threshold with its sign changed.",
         _NEURAL),
    Term("threshold", "The value that a neuron's weighted sum must be above for it to answer +1.", _NEURAL),
    Term("hidden layer | hidden unit", "Hidden units are the neurons between the inputs and the output. Those that "
         "work side by side form a hidden layer."),
    Term("activation", "The function that a neuron applies to its weighted sum, such as the sigmoid, tanh or ReLU."),
    Term("epoch", "One pass of training through all the training examples."),
    Term("batch | batches | batch size", "The examples that one step of training learns from. The batch size is their "
         "number.", _NEURAL),
    Term("optimiser | Adam", "The optimiser turns the gradient into a step. Plain descent multiplies it by the "
         "learning rate. Adam also adapts the step of each weight."),
    Term("learning rate | η", "The learning rate η (eta) sets how far the weights move in each step of training."),
    Term("gradient", "How fast the error changes when a weight changes. Training moves each weight in the opposite "
         "direction."),
    Term("backpropagation", "A method that finds the gradient of every weight, working from the output back to the "
         "inputs."),
    Term("chain rule", "If a changes b and b changes c, multiply the two rates of change to find how a changes c."),
    Term("δ", "Delta says how fast the error changes when one unit's weighted sum changes.", _NEURAL),
    Term("ŷ", "“y hat” is the model's output. The correct answer is y."),
    # Evaluation
    Term("cross-validation | cross-validated", "The rows are divided into k folds. Each fold in turn tests a model "
         "that was trained on the others, and the k scores are averaged."),
    Term("fold", "One of the k parts into which cross-validation divides the rows."),
    Term("held out | held-out", "Rows that are held out are not used for training, so they can test the model."),
    Term("test rows", "Rows that are kept away from training and tuning, and are used once to score the final model."),
    Term("confidence interval", "A range that probably holds the model's true accuracy. If the test were repeated with "
         "new rows, 95 of 100 such ranges would hold it."),
    Term("stratified", "Each class has about the same share in every part as it has in the whole table."),
    Term("leave-one-out", "Cross-validation in which every fold is a single row."),
    Term("training error", "The share of wrong answers on the rows that the model learnt from. It is usually lower "
         "than the error on new rows."),
    Term("overfitting | overfit", "The model has learnt the noise of its training rows. It does well on them, and "
         "worse on new rows."),
    Term("underfitting | underfit", "The model is too simple for the pattern, so it does badly even on its training "
         "rows."),
    Term("resample", "A new sample of the same size, drawn at random from the rows, so that some come twice and some "
         "not at all. A model that changes much between resamples has high variance."),
    Term("class weight", "A row of a rare class counts for more in training, so that all classes count the same."),
    Term("oversampling", "Repeating the training rows of the smaller classes, until all classes have the same size."),
    Term("undersampling", "Leaving out training rows of the larger classes, until all classes have the same size."),
    Term("accuracy", "The share of examples whose class is predicted correctly."),
    Term("baseline", "The score of always giving the same answer: the most common class, or the mean of a number. A "
         "useful model must do better."),
    Term("confusion matrix", "A table that counts the examples by their true class and their predicted class."),
    Term("precision", "Of the examples that are predicted positive, the share that really are: TP / (TP + FP)."),
    Term("recall | true positive rate", "Of the examples that really are of one class, the share that the model finds. "
         "For the positive class, it is TP / (TP + FN)."),
    Term("F1", "One score that combines precision P and recall R: 2PR / (P + R). It is high only if both are high."),
    Term("true positive | TP", "A positive example that is predicted positive."),
    Term("false positive | FP", "A negative example that is wrongly predicted positive."),
    Term("false negative | FN", "A positive example that is wrongly predicted negative."),
    Term("true negative | TN", "A negative example that is predicted negative."),
    Term("false positive rate", "Of the examples that really are negative, the share that is predicted positive."),
    Term("threshold", "The score that an example needs in order to be predicted positive.", ("evaluate",)),
    Term("ROC", "The ROC curve shows recall against the false positive rate, for every threshold. The area under it "
         "is 1 for a perfect model, and about 0.5 for guessing."),
)  # fmt: skip
