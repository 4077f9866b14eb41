"""IAA Playground beside the usual way to build such an app, measured in one run. See docs/performance.md."""
