//! The integration tests, one module a topic, linked as one program.
