"""What Drawscope costs, beside the program alone, RenderDoc and apitrace in the same run."""
