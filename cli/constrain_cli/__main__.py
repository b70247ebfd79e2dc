import atexit
import gc


def main() -> None:
    # Importing torch makes millions of objects that stay. Walking through them again and again takes seconds.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)

    from constrain_cli.app import app

    app(prog_name="constrain")


if __name__ == "__main__":
    main()
