// Lets queries of one kind overlap under Wine, as they may on Windows. Wine gives each to GL, which
// allows one of a kind, so the program's and ours would spoil each other without a word.
//
// Direct3D cannot be asked which queries are open, so this takes the place of the methods that
// begin, end and read them. A query that is alone runs as it is. While several are open, a *piece*
// of our own runs for them all, from each begin or end to the next, and a query's result is its own
// and those of its pieces.
#pragma once

#include "counters/d3d/adapter.h"

// From now until the device goes, for the queries that are begun later. The module that holds this
// code stays loaded.
bool overlap_watch(ID3D11Device *device, ID3D11DeviceContext *immediate);
// Whether a query missed some work since it was last begun. A command list's own queries cannot be
// cut into pieces, so they are left to run alone.
bool overlap_has_gap(ID3D11Asynchronous *query);
