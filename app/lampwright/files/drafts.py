from lampwright.files.sinks import draft_of as draft_of
