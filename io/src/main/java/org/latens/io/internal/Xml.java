package org.latens.io.internal;

import java.io.IOException;
import java.io.Reader;
import javax.xml.XMLConstants;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Walks XML with entities and document types off, and with bounded depth. */
public final class Xml {
  /** Sees the start of an element, and may read on to its end. */
  public interface Visitor {
    void visit(XMLStreamReader element, int depth) throws XMLStreamException;
  }

  private Xml() {}

  /** Visits each element with its depth, which is 1 for the root. */
  public static void forEachElement(Source source, Visitor action) throws IOException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    // Newer JDKs have low limits of their own, which count every "&amp;". Depth is bounded below,
    // and without a document type no entity can expand.
    factory.setProperty("jdk.xml.maxElementDepth", 0);
    factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
    factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
    // Given bytes, the parser would print its own complaints about their encoding.
    try (Reader in = TextInput.open(source)) {
      XMLStreamReader reader = factory.createXMLStreamReader(in);
      int depth = 0;
      while (reader.hasNext()) {
        int event = reader.next();
        if (event == XMLStreamConstants.DTD) {
          throw source.error("the XML has a DOCTYPE, and entities are not allowed; remove it");
        } else if (event == XMLStreamConstants.END_ELEMENT) {
          depth--;
        } else if (event == XMLStreamConstants.START_ELEMENT) {
          if (++depth > Limits.NESTING) {
            throw source.error(
                "the XML nests over " + Limits.NESTING + " deep, which is the limit");
          }
          action.visit(reader, depth);
          depth -= reader.isEndElement() ? 1 : 0;
        }
      }
    } catch (XMLStreamException e) {
      if (e.getNestedException() instanceof IOException cause) {
        throw cause;
      }
      Location where = e.getLocation();
      String reason = String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", "");
      throw source.error(
          where == null ? 1 : where.getLineNumber(), "the XML is not well formed: " + reason);
    }
  }
}
