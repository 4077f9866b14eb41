"""Each tab: a few sentences over a live view.

They stay while the visitor changes the example, so they are true of any example. The frame speaks of the one on show.
"""

from __future__ import annotations

import streamlit as st

from pages.lessons.neural import backpropagation, hidden, learning, neuron, train
from pages.shell.live_view import live_board, live_panel


def one_neuron() -> None:
    st.markdown(
        "A neuron weighs its inputs, adds them up, and answers +1 if the sum is above its threshold. That cuts the "
        "inputs with a line, or with a plane if there are three. **Choose a gate and move the sliders**, and try to "
        "get every row right."
    )
    live_panel("neural.neuron", neuron.render, neuron.CONTROLS)


def perceptron_rule() -> None:
    st.markdown(
        "A perceptron finds its own weights. It goes through the points in turn, and each one that it gets wrong pulls "
        "the line its way; one pass is an epoch. **Step through the updates** and see whether it settles."
    )
    live_board("neural.learning", learning.render, learning.controls, learning.EXAMPLES, tool="move")


def hidden_layer() -> None:
    st.markdown(
        "Each hidden unit reports which side of its own line a point is on, through the sigmoid σ. That moves the "
        "point to a new place (h₁, h₂), where the output unit tries to separate the classes with one line. **Play the "
        "epochs** and watch the points move."
    )
    live_board("neural.hidden", hidden.render, hidden.CONTROLS, hidden.EXAMPLES, tool="move")


def forward_and_back() -> None:
    st.markdown(
        "Backpropagation is the chain rule, run from the error back towards the inputs. It tells each weight how much "
        "the error depends on it, and a small step the other way lowers the error. **Go through the four stages**, "
        "then play the steps."
    )
    live_panel("neural.backpropagation", backpropagation.render, backpropagation.CONTROLS)


def training() -> None:
    st.markdown(
        "Each epoch is one step downhill on all the training points. **Play from epoch 0** and watch the boundary "
        "take shape. The held-out loss shows how well the network does on points that it never trains on."
    )
    live_board("neural.train", train.render, train.CONTROLS, train.EXAMPLES, tool="move")
