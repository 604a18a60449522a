\name{clean}
\alias{clean}
\alias{judge}
\alias{review}
\alias{plot.latens_cleaning}
\alias{predict.latens_cleaning}
\title{Find false and missing tags}
\description{
  \code{clean} says which tags are false and which are missing, and trains a tagger. \code{review}
  serves the review app in a browser until it is interrupted. \code{judge} gives a new result with
  more checks or another cut, without training.
}
\usage{
clean(data = NULL, tags = NULL, ...)
judge(x, verified = NULL, gold = NULL, cut = NULL, false_share = NULL, quiet = NULL)
review(data = NULL, tags = NULL, out, ...)
\method{predict}{latens_cleaning}(object, newdata, type = c("scores", "tags"), ...)
\method{plot}{latens_cleaning}(x, top = 40, ...)
}
\arguments{
  \item{data, newdata}{A data frame, a matrix, or the path of a folder with a folder of pictures
    for each class. A frame's ids are its \code{id} column, or else its row names.
    With \code{scores}, \code{data} may be \code{NULL}; it may also be the path of Label
    Studio's export.}
  \item{tags}{The name of a column of lists, classes or strings such as \code{"a;b"}; or such a
    column itself; or a 0/1 matrix.}
  \item{out}{A folder that keeps the result's files and the verdicts. \code{clean} takes it too, and
    uses the verdicts there.}
  \item{...}{The options of \code{latens labels clean} in snake case, such as \code{text},
    \code{image}, \code{labels}, \code{task}, \code{annotators}, \code{split}, \code{gold}, \code{seed} and
    \code{quiet}, with data frames for files. For
    \code{plot}, graphical parameters.}
  \item{object, x}{A result of \code{clean}.}
  \item{verified, gold, cut, false_share, quiet}{As for \code{clean}, whose values stand if these are
    \code{NULL}. Earlier checks stand unless new ones contradict them.}
  \item{type}{A matrix of scores, or a list of each row's tags.}
  \item{top}{How many of the most frequent labels to draw.}
}
\value{
  A list with a data frame for each table of the command: \code{review} (the given tags, most
  doubtful first), \code{missing}, \code{cleaned} (\code{data} without the false tags),
  \code{corrected} (with the missing ones too), \code{labels}, \code{confusions},
  \code{outliers} and more. \code{summary} has the totals
  and notices, and \code{files} the bytes of the other files.

  Bad input raises a condition of class \code{latens_input_error}.
}
\examples{
\donttest{
flowers <- iris
flowers$Species[c(3, 60)] <- "virginica"
head(clean(flowers, tags = "Species")$review)
}
}
