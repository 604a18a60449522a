\name{save_report}
\alias{save_report}
\title{Save a result's report}
\description{Writes the interactive report, as one HTML file that works offline.}
\usage{save_report(x, path = tempfile(fileext = ".html"))}
\arguments{
  \item{x}{A result of \code{\link{clean}} or \code{\link{network}}.}
  \item{path}{The file to write.}
}
\value{The path, for \code{\link[utils]{browseURL}}.}
