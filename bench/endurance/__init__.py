"""Long runs that try to break Drawscope: kills, a full disk, leaks, races and secrets."""
