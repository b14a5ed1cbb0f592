from lampwright.files.output import Renderer as Renderer
