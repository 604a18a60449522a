package org.latens.encoder.internal.hub;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.latens.core.internal.Version;

/** Requests to the hub or its mirror: the only ones that Latens makes. */
final class Hub {
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final int MOST_REDIRECTS = 10;
  private static final int MOST_MILLIS_TO_CONNECT = 10_000;

  private final Environment environment;

  Hub(Environment environment) {
    this.environment = environment;
  }

  /** A file from a position on, with status 206, or from its start, with status 200. */
  HttpURLConnection open(HubModel model, HubModel.File file, long from) throws IOException {
    String place =
        String.join(
            "/",
            environment.endpoint(),
            model.repository(),
            "resolve",
            model.commit(),
            file.path());
    try {
      return follow(URI.create(place), from);
    } catch (IllegalArgumentException e) {
      throw new IOException("HF_ENDPOINT, HF_TOKEN or the proxy's address is malformed", e);
    }
  }

  private HttpURLConnection follow(URI first, long from) throws IOException {
    URI address = first;
    for (int hop = 0; hop <= MOST_REDIRECTS; hop++) {
      HttpURLConnection request = request(address, from);
      // The hub sends large files from other hosts, which must not see the token.
      if (address.resolve("/").equals(first.resolve("/"))) {
        environment
            .find("HF_TOKEN")
            .ifPresent(token -> request.setRequestProperty("Authorization", "Bearer " + token));
      }
      int status = request.getResponseCode();
      if (status == HttpURLConnection.HTTP_OK || status == HttpURLConnection.HTTP_PARTIAL) {
        return request;
      }
      String next = request.getHeaderField("Location");
      request.disconnect();
      if (next == null || !REDIRECTS.contains(status)) {
        throw new IOException("the server answered with status " + status);
      }
      address = address.resolve(next);
    }
    throw new IOException("the server redirects without end");
  }

  private HttpURLConnection request(URI address, long from) throws IOException {
    if (address.getHost() == null || !String.valueOf(address.getScheme()).matches("https?")) {
      throw new IOException("its address is not of the form https://host");
    }
    Optional<Proxy> proxy = proxy(address);
    HttpURLConnection request =
        (HttpURLConnection)
            (proxy.isPresent()
                ? address.toURL().openConnection(proxy.get())
                : address.toURL().openConnection());
    Optional<Path> authorities = environment.path("REQUESTS_CA_BUNDLE", "SSL_CERT_FILE");
    if (request instanceof HttpsURLConnection secure && authorities.isPresent()) {
      secure.setSSLSocketFactory(trusting(authorities.get()));
    }
    request.setInstanceFollowRedirects(false);
    request.setConnectTimeout(MOST_MILLIS_TO_CONNECT);
    request.setReadTimeout(environment.timeoutMillis());
    request.setRequestProperty("User-Agent", "latens/" + Version.CURRENT);
    request.setRequestProperty("Accept", "*/*");
    if (from > 0) {
      request.setRequestProperty("Range", "bytes=" + from + "-");
    }
    return request;
  }

  private Optional<Proxy> proxy(URI address) {
    String host = "." + address.getHost();
    boolean isExempt =
        Stream.of(environment.find("no_proxy", "NO_PROXY").orElse("").split(",", -1))
            .map(domain -> domain.strip().replaceFirst("^\\.", ""))
            .anyMatch(domain -> domain.equals("*") || host.endsWith("." + domain));
    String variable = address.getScheme() + "_proxy";
    return environment
        .find(variable, variable.toUpperCase(Locale.ROOT))
        .filter(unused -> !isExempt)
        .map(value -> URI.create(value.contains("://") ? value : "http://" + value))
        .map(
            proxy ->
                new Proxy(
                    Proxy.Type.HTTP,
                    InetSocketAddress.createUnresolved(
                        proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort())));
  }

  private static SSLSocketFactory trusting(Path authorities) throws IOException {
    try (InputStream in = Files.newInputStream(authorities)) {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        store.setCertificateEntry(Integer.toString(store.size()), each);
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context.getSocketFactory();
    } catch (GeneralSecurityException | IOException e) {
      throw new IOException("the certificates in " + authorities + " cannot be read", e);
    }
  }
}
