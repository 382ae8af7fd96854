"""What a study found: its data, its methods report and its files."""
