from constrain_cli.app import app

app(prog_name="constrain")
