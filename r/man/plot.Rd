\name{plot.latens_network}
\alias{plot.latens_network}
\alias{plot.latens_differences}
\title{Figures of a network, or of groups' networks}
\description{
  Draws with base graphics, in the report's layout and colours. Colour is the group or else the
  community, a pie shows several, and the dark share of a ring is predictability. Negative edges are
  red and dashed, and those of a categorical variable beige.

  A comparison shows two groups to one scale, with the pooled network's layout and communities, and
  then the edges that differ. It fills the page, as do \code{"centrality"} and \code{"stability"}.
}
\usage{
\method{plot}{latens_network}(x, layout = NULL, labels = nrow(x$variables) <= 150,
  min_weight = x$summary$figure$min_weight, type = "network", groups = NULL,
  measures = NULL, top = 40, legend = TRUE, rings = TRUE, main = NULL, ...)
\method{plot}{latens_differences}(x, pair = 1, type = "network", layout = NULL,
  labels = nrow(x$layout) <= 150, min_weight = x$summary$figure$min_weight,
  groups = NULL, level = 0.05, ...)
}
\arguments{
  \item{x}{A result of \code{\link{network}} or \code{\link{differ}}.}
  \item{layout}{A matrix of each variable's two coordinates, such as \code{plot} returns. By default
    the report's, or above 2,000 variables a circle.}
  \item{labels}{Whether to write the variables' names, or a label for each.}
  \item{min_weight}{The size of the weakest edge to draw.}
  \item{type}{\code{"network"} or \code{"centrality"}; with a time \code{"temporal"} or
    \code{"between"}; with resamples \code{"edges"} or \code{"stability"}. It may be given in the place
    of \code{layout}. A comparison has only \code{"network"} and \code{"temporal"}.}
  \item{groups}{The groups to colour by, as for \code{\link{network}}. By default those of the fit.}
  \item{measures}{The centralities to show, by their columns in \code{x$variables}. The first orders
    the variables.}
  \item{top}{The most variables or edges that a chart shows.}
  \item{legend, rings}{Whether to draw the key, and the rings of predictability.}
  \item{main}{A title.}
  \item{pair}{Two groups' names, or the number of their row in \code{x$summary$contrasts}.}
  \item{level}{The largest q-value of an edge that is drawn as a difference.}
  \item{...}{Graphical parameters for \code{\link[graphics]{par}}, such as \code{cex} and \code{family}.}
}
\value{Invisibly, a graph's layout or the values of a chart.}
\examples{
\donttest{
net <- network(Harman74.cor$cov, samples = Harman74.cor$n.obs)
plot(net)
plot(net, "centrality")
}
}
