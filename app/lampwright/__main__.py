import gc

from lampwright import system


def run() -> None:
    # Modules are never garbage, and searching them for it took a tenth of the start-up. The
    # command line turns the collector on again once its command is loaded.
    gc.disable()
    from lampwright.cli import main

    system.prepare_console()
    main(prog_name="lampwright")


if __name__ == "__main__":
    run()
