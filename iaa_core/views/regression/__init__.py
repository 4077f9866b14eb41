"""Pictures of models that predict a number."""
