//! What the API server sends and gets back: the request, its writer, the response.

pub mod request;
pub mod response;
pub mod writer;
