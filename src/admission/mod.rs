//! What the API server sends and gets back: the request, its object, its writer, the response.

pub mod controllers;
pub mod object;
pub mod request;
pub mod response;
pub mod writer;
