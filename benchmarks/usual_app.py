"""The baseline app: scikit-learn, go.Contour, st.plotly_chart and st.graphviz_chart, with a full rerun."""

import plotly.graph_objects as go
import streamlit as st
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, export_graphviz

from benchmarks.usual import AXIS, usual_frame
from iaa_core.data.generators import generate

points = generate("moons", 300, 0.4, int(st.query_params.get("seed", 0)))
is_tree = st.query_params.get("algorithm", "tree") == "tree"
stop = st.sidebar.slider("Setting", 1, 15, 3)
model = DecisionTreeClassifier(max_depth=stop, random_state=0) if is_tree else SVC(kernel="linear", C=0.01 * 2**stop)
classes, training, folds = usual_frame(model, points)

left, right = st.columns(2)
regions = go.Contour(x=AXIS, y=AXIS, z=classes, showscale=False, opacity=0.4)
dots = go.Scatter(x=points.xy[:, 0], y=points.xy[:, 1], mode="markers", marker={"color": points.labels})
left.plotly_chart(go.Figure([regions, dots], {"title": {"text": f"Setting {stop}"}}), key="plot")
if is_tree:
    right.graphviz_chart(export_graphviz(model, filled=True).replace("{", f'{{ label="Setting {stop}";', 1))
right.write(f"Training {training:.1%}, cross-validation {folds.mean():.1%} ± {folds.std():.1%}")
