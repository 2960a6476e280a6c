from soccer2d.cli.app import main

main()
