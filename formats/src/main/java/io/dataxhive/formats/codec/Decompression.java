package io.dataxhive.formats.codec;

import java.io.IOException;
import java.io.InputStream;

/** Opens a stream that one codec has compressed. */
public interface Decompression {
  InputStream of(InputStream compressed) throws IOException;
}
