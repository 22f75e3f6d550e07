from pan_profiler.formats.tables.reader import has_texts

has_text_column = has_texts
