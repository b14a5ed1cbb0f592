from lampwright.cli.report import legend_options as legend_options
