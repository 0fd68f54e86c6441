package io.dataxhive.formats.hadoop;

import io.dataxhive.api.LoadException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.HashSet;
import java.util.Set;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.slf4j.LoggerFactory;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Finds malformed XML before Hadoop does. Configuration.loadResource logs and throws the parser's
 * message, which quotes the text at the fault, and that may be part of a password.
 */
final class SiteFileSyntax {
  private final Set<String> checked = new HashSet<>();

  /** Checks the file, and the local files that it includes. */
  void requireWellFormed(URL file) {
    if (checked.add(file.toString())) {
      try (InputStream in = file.openStream()) {
        SAXParserFactory parsers = SAXParserFactory.newInstance();
        parsers.setNamespaceAware(true);
        parsers.newSAXParser().parse(in, new Includes(file), file.toString());
      } catch (SAXParseException e) {
        throw LoadException.badJob(
            "The site file %s is not well-formed XML at line %d. Correct it; in a value, write & as"
                + " &amp; and < as &lt;.",
            file.getPath(), e.getLineNumber());
      } catch (IOException | SAXException | ParserConfigurationException e) {
        // Hadoop reports a file that it cannot read, unless the include has a fallback.
        LoggerFactory.getLogger(SiteFileSyntax.class).debug("Could not check {}", file);
      }
    }
  }

  private final class Includes extends DefaultHandler {
    private final URL file;

    Includes(URL file) {
      this.file = file;
    }

    @Override
    public void startElement(String namespace, String name, String fullName, Attributes attributes)
        throws SAXException {
      String href = attributes.getValue("href");
      // An href with a scheme other than file is not fetched a second time.
      if (name.equals("include") && href != null && !href.matches("(?!file:)\\w+:.*")) {
        try {
          requireWellFormed(new URL(file, href));
        } catch (IOException e) {
          throw new SAXException(e);
        }
      }
    }
  }
}
