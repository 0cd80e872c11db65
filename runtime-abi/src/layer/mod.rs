//! The interface between the loader and the layer.
