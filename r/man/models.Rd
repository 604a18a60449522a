\name{models}
\alias{models}
\alias{get_model}
\title{List and fetch the pretrained models}
\description{
  \code{models} says which of the named models for pictures and text are on this machine.
  \code{get_model} fetches one from the Hugging Face hub. Nothing else in this package uses the network.
}
\usage{
models()
get_model(name, quiet = FALSE)
}
\arguments{
  \item{name}{\code{"dinov2-small"}, \code{"multilingual-minilm"} or \code{"minilm"}.}
  \item{quiet}{Whether to show no progress.}
}
\value{A data frame with a row for each model; the folder of the one that was fetched.}
