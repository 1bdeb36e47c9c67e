//! Other tools' files: each is read into a typed model, and a second step makes nodes from it.
