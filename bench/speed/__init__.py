"""What Drawscope costs, beside the program alone and other tools in the same run."""
