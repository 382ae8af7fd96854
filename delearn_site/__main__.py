from delearn_site.cli import main

main()
