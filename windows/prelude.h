// Precompiled, and put before each file: reading these takes ten times as long as most files do.
// Files still include what they use, and are linted without this. WITHOUT_PRELUDE leaves it out.
#ifndef WITHOUT_PRELUDE
#include <d3d10_1.h>

#include <d3d11_4.h>
#include <dxgi1_6.h>
#endif
