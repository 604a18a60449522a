\name{network}
\alias{network}
\alias{plot.latens_network}
\alias{as.igraph.latens_network}
\title{Learn a network and its communities}
\description{
  Finds which columns depend on each other directly, and the overlapping communities that they form.
  \code{igraph::as.igraph} converts the result, and \code{qgraph::qgraph} takes its \code{weights}.
}
\usage{
network(data, ...)
\method{plot}{latens_network}(x, layout = NULL, labels = nrow(x$variables) <= 150,
  min_weight = x$summary$figure$min_weight, ...)
}
\arguments{
  \item{data}{A data frame or a matrix; with \code{samples}, a correlation matrix. Ordered factors
    keep their order. haven's labelled values are in the order of their codes, and user-missing
    codes are missing.}
  \item{...}{The options of \code{latens network fit} in snake case, such as \code{samples},
    \code{covariates}, \code{resamples}, \code{groups}, \code{types = c(region = "nominal")}, \code{seed},
    \code{quiet} and \code{out}. For \code{plot}, graphical parameters.}
  \item{x}{A result of \code{network}.}
  \item{layout}{A matrix of each variable's two coordinates, such as \code{plot} returns. By default
    a spring layout if igraph is installed, and otherwise a circle.}
  \item{labels}{Whether to write the variables' names.}
  \item{min_weight}{The size of the weakest edge to draw.}
}
\value{
  A list with the data frames \code{edges}, \code{communities} and \code{variables}, the matrix
  \code{weights} (of all pairs up to 2,000 variables, and of the listed edges up to 5,000), and any further tables of the command. \code{summary} has the totals and notices,
  and \code{files} the bytes of the other files.

  With \code{time} (and \code{subject} and \code{day}), \code{edges} is the contemporaneous network,
  \code{temporal} has the lagged edges, and \code{between} those of the subjects' means.

  In the figure, colour is the community and a ring a second one. Negative edges are red, and those
  of a categorical variable beige.

  Bad input raises a condition of class \code{latens_input_error}.
}
\examples{
\donttest{
net <- network(Harman74.cor$cov, samples = Harman74.cor$n.obs)
summary(net)
plot(net)
}
}
