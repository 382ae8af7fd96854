import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "They go to DELEARN_RESOURCES_DIR if it is set, and otherwise into the data folder."


def run(args: argparse.Namespace) -> None:
    from delearn.entailment.resources import absent_resources, install, resources_dir

    for resource in absent_resources():
        install(resource)
    print(f"The parser and WordNet are in {resources_dir()}")
