"""What Direct3D's interface definitions do not say.

Patterns match whole names: `Interface::Method`, `Interface::Method.Parameter` or `STRUCT.Member`.
The first that matches wins. Expressions are C about the other parameters or members.
"""

# These take or give objects, and are not wrapped. The program is told that they do not exist.
HIDDEN_INTERFACES = (r"ID3D11(Video|Crypto|Authenticated)\w+"
                     "|IDXGI(DecodeSwapChain|FactoryMedia|SwapChainMedia)")
# These have no bearing on what is drawn. The program gets the runtime's own.
PLAIN_INTERFACES = "ID3D10Blob|ID3DDestructionNotifier|IDXGIDisplayControl"

# What an object that has the interface must be. Those of ANY say nothing, and those of RESOURCE and
# VIEW too little.
FAMILIES = {
    "ANY": r"IUnknown|IDXGI(Object|DeviceSubObject)|ID3D1\d(DeviceChild|Multithread)",
    "RESOURCE": r"(ID3D1\d|IDXGI)Resource\d?|IDXGIKeyedMutex",
    "VIEW": r"ID3D1\dView",
    "FACTORY": r"IDXGIFactory\d?",
    "ADAPTER": r"IDXGIAdapter\d?",
    "OUTPUT": r"IDXGIOutput\d?",
    "DUPLICATION": "IDXGIOutputDuplication",
    "SWAP_CHAIN": r"IDXGISwapChain\d?",
    "DEVICE": r"(ID3D1\d|IDXGI)Device\d?",
    "CONTEXT": r"ID3D11DeviceContext\d?|ID3DUserDefinedAnnotation",
    "CONTEXT_STATE": "ID3DDeviceContextState",
    "COMMAND_LIST": "ID3D11CommandList",
    "BUFFER": r"ID3D1\dBuffer",
    "TEXTURE_1D": r"ID3D1\dTexture1D",
    "TEXTURE_2D": r"ID3D1\dTexture2D\d?",
    "TEXTURE_3D": r"ID3D1\dTexture3D\d?",
    "SURFACE": r"IDXGISurface\d?",
    "SHADER_VIEW": r"ID3D1\dShaderResourceView\d?",
    "TARGET_VIEW": r"ID3D1\dRenderTargetView\d?",
    "DEPTH_VIEW": r"ID3D1\dDepthStencilView",
    "UNORDERED_VIEW": r"ID3D11UnorderedAccessView\d?",
    "VERTEX_SHADER": r"ID3D1\dVertexShader",
    "HULL_SHADER": "ID3D11HullShader",
    "DOMAIN_SHADER": "ID3D11DomainShader",
    "GEOMETRY_SHADER": r"ID3D1\dGeometryShader",
    "PIXEL_SHADER": r"ID3D1\dPixelShader",
    "COMPUTE_SHADER": "ID3D11ComputeShader",
    "INPUT_LAYOUT": r"ID3D1\dInputLayout",
    "BLEND_STATE": r"ID3D1\dBlendState\d?",
    "DEPTH_STATE": r"ID3D1\dDepthStencilState",
    "RASTERIZER_STATE": r"ID3D1\dRasterizerState\d?",
    "SAMPLER": r"ID3D1\dSamplerState",
    "QUERY": r"ID3D1\d(Asynchronous|Counter|Predicate|Query\d?)",
    "CLASS_LINKAGE": "ID3D11ClassLinkage",
    "CLASS_INSTANCE": "ID3D11ClassInstance",
    "FENCE": "ID3D11Fence",
}

CONTEXT = r"(ID3D11DeviceContext\d?|ID3D10Device)::"
MARKERS = r"(ID3DUserDefinedAnnotation|ID3D11DeviceContext2)::"
ACTIONS = {
    "DRAW": CONTEXT + r"Draw\w*",
    "CLEAR": CONTEXT + r"Clear\w*View\w*",
    "DISPATCH": CONTEXT + r"Dispatch\w*",
    "COPY": CONTEXT + r"(Copy(?!TileMappings)\w+|ResolveSubresource|GenerateMips)",
    "PRESENT": r"IDXGISwapChain\d?::Present\d?",
}
ROLES = {
    "MARKER_PUSH": rf"({MARKERS}|D3DPERF_)BeginEvent\w*|dsD3DMarker",
    "MARKER_POP": rf"({MARKERS}|D3DPERF_)EndEvent",
    "PRESENTED": "dsD3DPresented",
    "OUTCOME": "dsD3DArguments",
}
# See `enum method_flags` in src/d3d/methods.h.
FLAGS = {
    "PSEUDO": "ds.*",
    "FUNCTION": r"(?!ds)\w+",
    "D3D10": "I?D3D10.*",
    "DEFINES": r"ID3D1\dDevice\d?::Create\w+|ID3D11ClassLinkage::\w+",
    "COMMAND": rf"({CONTEXT}|{MARKERS})(?!(..)?Get|Is|Create|Check|Open|Finish"
               r"|Set(Private|Exception))\w+|ID3D10\w+::(Map|Unmap|Begin|End)",
    "SETS_STATE": CONTEXT + r"(..Set\w+|SetPredication)",
    "ASKS": r"\w+::(QueryInterface|Enum\w+|Check\w+|GetPrivateData|GetParent|GetDevice)",
    "UNRECORDABLE": r"\w+::(\w+Tiles|\w+TileMappings|ResizeTilePool|WriteToSubresource|GetDC"
                    r"|AcquireNextFrame|GetDisplaySurfaceData\d?)",
    "WATCHED": r"\w*Create\w+|\w+::(Map|Unmap|FinishCommandList|Present\d?|GetBuffer"
               r"|ResizeBuffers\d?|Create\w*Shader(WithStreamOutput)?|CreateSwapChain\w*"
               r"|SwapDeviceContextState)",
    "WAITS": r"\w+::(Map|GetData|Flush\d?)",
    "TRACKED": rf"({MARKERS}|D3DPERF_)(Begin|End)Event\w*|\w+::(SetPrivateData|ExecuteCommandList"
               r"|OpenSharedResource\w*|CreateSurface|AcquireNextFrame)",
}
# Their wrappers are in src/hooks/d3d/quick.c and references.c.
BY_HAND = (r"IUnknown::\w+|ID3D1\dMultithread::(Enter|Leave)"
           r"|(ID3D11DeviceContext|ID3D10Buffer)::(Map|Unmap)"
           r"|(ID3D11DeviceContext|ID3D10Asynchronous)::(Begin|End)")

# They give objects that the program has had before, and nothing is learned from them.
REPEATERS = (CONTEXT + r"(..Get\w+|GetPredication)|ID3D11Device\d?::GetImmediateContext\d?"
             r"|ID3D1\d(DeviceChild::GetDevice|View::GetResource)")

# Where the pinned names are not the ones that Microsoft documents, but for their case.
NAMES = {
    "buffer_idx": "Buffer", "adapter_idx": "Adapter", "output_idx": "Output", "iid": "riid",
    "swapchain": "ppSwapChain", "swrast": "Module", "window": "WindowHandle",
}

# Pointers that mean something only to the program, or to data of no use to us.
OPAQUE = (r"\w+::SetPrivateDataInterface\.p\w+|\w+::(GetPrivateData|Map)\.pp?Data|\w+\.pBits"
          r"|D3D1\d_MAPPED_\w+\.pData|\w+::CheckCounter\.(sz|p)(Name|Units|Description)"
          r"|ID3D11ClassInstance::\w+\.p\w+Name|\w+::GetFrame\w+\.p\w+Buffer|.*\.pAttributes"
          r"|\w+::UpdateTiles\.pSrcData|\w+::ReadFromSubresource\.pDstData"
          r"|\w+::WriteToSubresource\.pSrcData|\w+::GetResourceTiling\.pSubresourceTiling"
          r"|\w+::ResizeBuffers1\.(pNodeMask|ppPresentQueue)|.*\.pWindow|.*\.ppUnk")
# Texels, which are kept with no gaps between rows, slices or subresources.
PACKED = r"\w+::Create\w+\.pInitialData|\w+::UpdateSubresource\d?\.pSrcData"
# Inputs that are not declared constant.
INPUTS = (r"\w+::CreateSwapChain\.pDesc|\w+::ReleaseDC\.pDirtyRect|\w+::SetHDRMetaData\.pMetadata")

# How many items a pointer has, and the most that a valid call may have. The runtime reads nothing
# of a longer array, and nor do we. It cuts those with MINIMUM short instead.
COUNTS: dict[str, tuple[str, int]] = {
    r"\w+::..SetConstantBuffers\d?\.p\w+": ("NumBuffers", 15),
    r"\w+::..SetShaderResources\.p\w+": ("NumViews", 128),
    r"\w+::..SetSamplers\.p\w+": ("NumSamplers", 16),
    r"\w+::..SetShader\.ppClassInstances": ("NumClassInstances", 256),
    r"\w+::IASetVertexBuffers\.p\w+": ("MINIMUM(NumBuffers, 32)", 32),
    r"\w+::SOSetTargets\.p\w+": ("MINIMUM(NumBuffers, 4)", 4),
    r"\w+::OMSetRenderTargets\.ppRenderTargetViews": ("MINIMUM(NumViews, 8)", 8),
    r"\w+::OMSet\w+\.ppRenderTargetViews": ("MINIMUM(NumRTVs, 8)", 8),
    r"\w+::..Set\w+\.(ppUnorderedAccessViews|pUAVInitialCounts)": ("NumUAVs", 64),
    r"\w+::RSSetViewports\.p\w+": ("NumViewports", 16),
    r"\w+::RSSetScissorRects\.p\w+": ("NumRects", 16),
    r"\w+::(..GetConstantBuffers\d?|IAGetVertexBuffers|SOGetTargets)\.p\w+": ("NumBuffers", 0),
    r"\w+::(..GetShaderResources|OMGetRenderTargets)\.pp(Shader|Render)\w+": ("NumViews", 0),
    r"\w+::..GetSamplers\.p\w+": ("NumSamplers", 0),
    r"\w+::..GetShader\.ppClassInstances": ("*pNumClassInstances", 0),
    r"\w+::OMGet\w+\.ppRenderTargetViews": ("NumRTVs", 0),
    r"\w+::..Get\w+\.ppUnorderedAccessViews": ("NumUAVs", 0),
    r"ID3D10Device::RSGetViewports\.pViewports": ("*NumViewports", 0),
    r"ID3D10Device::RSGetScissorRects\.pRects": ("*NumRects", 0),
    r"\w+::RSGetViewports\.pViewports": ("*pNumViewports", 0),
    r"\w+::RSGetScissorRects\.pRects": ("*pNumRects", 0),
    r"\w+::(ClearView|DiscardView1)\.pRects?": ("NumRects", 0),
    r"\w+::GetData\.pData": ("DataSize", 0),
    r"\w+::SetPrivateData\.pData": ("DataSize", 0),
    r"\w+::Create\w+\.pShaderBytecode\w*": ("BytecodeLength", 0),
    r"\w+::CreateInputLayout\.pInputElementDescs": ("NumElements", 128),
    r".*\.pSODeclaration": ("NumEntries", 512),
    r".*\.pBufferStrides": ("NumStrides", 4),
    r".*\.pFeatureLevels": ("FeatureLevels", 0),
    r".*\.pFeatureSupportData": ("FeatureSupportDataSize", 0),
    r".*\.pSupportData": ("SupportDataSize", 0),
    r"\w+::SetHDRMetaData\.pMetadata": ("Size", 0),
    r"\w+::GetDisplayModeList\.pDesc": ("*pModeCount", 0),
    r"\w+::GetDisplayModeList1\.pDesc": ("*pNumModes", 0),
    r"\w+::CreateSurface\.ppSurface": ("SurfaceCount", 0),
    r"\w+::(QueryResourceResidency|(Offer|Reclaim)Resources1)\.p\w+": ("ResourceCount", 0),
    r"\w+::DuplicateOutput1\.pFormats": ("FormatCount", 0),
    r"\w+::UpdateTileMappings\.pRegion\w+": ("RegionCount", 0),
    r"\w+::UpdateTileMappings\.p(Range\w+|PoolStartOffsets)": ("RangeCount", 0),
    r"DXGI_PRESENT_PARAMETERS\.pDirtyRects": ("DirtyRectsCount", 0),
}
# Pointers to one item. The build stops on a pointer that is in none of these lists, unless it is a
# method's only parameter.
SINGLE = (r"ds.*|.*\.p\w*(Desc|Box|Coordinate|Size|Length|Mode|Match|Info|Level|Value|Count|Handle)"
          r"|.*\.(pNum\w+|Num\w+|Format|Offset|p(Type|Flags|Cookie|Luid|Width|Height|Fullscreen))"
          r"|.*\.p(Mapped\w+|FormatSupport|ActiveCounters|SampleMask|StencilRef|PresentParameters"
          r"|Scroll\w+|UmdVersion|SharedResource|TileShape|\w+Required|SubresourceIdx"
          r"|ColourSpaceSupport|dwCookie|Hdc|IndexBuffer)"
          r"|.*\.pp(\w+(Shader|State|View|Context|Device|Chain|Layout|Linkage|Instance|List|Object"
          r"|Factory|Adapter|Output|Duplication|Predicate|Query|Counter|Fence|Parent|Resource"
          r"|Texture\w*|Buffer)|View|State|Context|Device|Adapter|Output|Duplication|Predicate"
          r"|Query|Counter|Fence|Parent|Resource|Texture\w*|Buffer|Surface|Target|Factory"
          r"|Instance)")
# Inputs that a valid call may leave null. Any output and any object may be.
OPTIONAL = (r"\w+::Create\w+View\d?\.pDesc|.*\.(p\w+Box|pInitialData|pSrcData|BlendFactor"
            r"|pUAVInitialCounts|pFirstConstant|pNumConstants|ppClassInstances|ppRenderTargetViews"
            r"|ppUnorderedAccessViews|pSODeclaration|pBufferStrides|pRects?|pFullscreenDesc"
            r"|pPresentParameters|pDirtyRects?|pScroll\w+|pSharedResource|pMetadata|Name|pName"
            r"|pLabel)|\w+::SOSetTargets\.pOffsets|\w+::SetPrivateData\.pData"
            r"|\w+::UpdateTileMappings\.\w+|D3D1\d_SO_DECLARATION_ENTRY\.SemanticName")

# When a member that may otherwise hold garbage is read or written.
CONDITIONS = {
    r"\w+::OMSetRenderTargetsAnd\w+\.(ppRenderTargetViews|pDepthStencilView)":
        "NumRTVs != D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL",
    r"\w+::GetData\.pData": "result == S_OK",
    r"\w+::(Create\w+\.pShaderBytecode\w*|SetPrivateData\.pData)": "SUCCEEDED(result)",
}

# The enumerations of plain numbers' bits. "#" stands for the D3D10 or D3D11 of the owner's name.
MASKS = {
    r".*\.BindFlags": "#_BIND_FLAG",
    r".*\.CPUAccessFlags": "#_CPU_ACCESS_FLAG",
    r"\w+_QUERY_DESC\d?\.MiscFlags": "#_QUERY_MISC_FLAG",
    r"\w+_(BUFFER|TEXTURE\w+)_DESC\d?\.MiscFlags": "#_RESOURCE_MISC_FLAG",
    r".*\.MapFlags": "#_MAP_FLAG",
    r".*\.ClearFlags": "#_CLEAR_FLAG",
    r".*\.GetDataFlags": "#_ASYNC_GETDATA_FLAG",
    r".*\.RaiseFlags|\w+::GetExceptionMode\.result": "#_RAISE_FLAG",
    r".*\.pFormatSupport": "#_FORMAT_SUPPORT",
    r"\w+_TARGET_BLEND_DESC\d?\.RenderTargetWriteMask": "#_COLOR_WRITE_ENABLE",
    r"ID3D1\dDevice::GetCreationFlags\.result": "#_CREATE_DEVICE_FLAG",
    r".*\.CopyFlags": "D3D11_COPY_FLAGS",
    r"D3D11_BUFFER_UAV\.Flags": "D3D11_UAV_FLAG",
    r"D3D11_BUFFEREX_SRV\.Flags": "D3D11_BUFFEREX_SRV_FLAG",
    r"D3D11_DEPTH_STENCIL_VIEW_DESC\.Flags": "D3D11_DSV_FLAG",
    r"\w+::CreateDeviceContextState\.Flags": "D3D11_1_CREATE_DEVICE_CONTEXT_STATE_FLAG",
    r"\w+::\w+TileMappings\.Flags": "D3D11_TILE_MAPPING_FLAG",
    r"\w+::\w+Tiles\.Flags": "D3D11_TILE_COPY_FLAG",
    r".*\.pRangeFlags": "D3D11_TILE_RANGE_FLAG",
    r"\w+::Present\d?\.\w*Flags": "DXGI_PRESENT",
    r"(DXGI_SWAP_CHAIN_DESC\d?|\w+::ResizeBuffers\d?)\.Flags": "DXGI_SWAP_CHAIN_FLAG",
    r"DXGI_ADAPTER_DESC[12]\.Flags": "DXGI_ADAPTER_FLAG",
    r"\w+::MakeWindowAssociation\.Flags": "DXGI_MWA",
    r"\w+::GetDisplayModeList\d?\.Flags": "DXGI_ENUM_MODES",
    r"IDXGISurface::Map\.Flags": "DXGI_MAP",
    r"IDXGIFactory3::GetCreationFlags\.result": "DXGI_CREATE_FACTORY",
}

# Keys of private data, and the debug layer's interfaces, which the program gets as they are.
GUIDS = {
    "IID_ID3D10Debug": "9b7e4e01-342c-4106-a19f-4f2704f689f0",
    "IID_ID3D10InfoQueue": "1b940b17-2642-4d1f-ab1f-b99bad0c395f",
    "IID_ID3D10SwitchToRef": "9b7e4e02-342c-4106-a19f-4f2704f689f0",
    "IID_ID3D11Debug": "79cf2233-7536-4948-9d36-1e4692dc5760",
    "IID_ID3D11InfoQueue": "6543dbb6-1b48-42f5-ab82-e97ec74326f6",
    "IID_ID3D11SwitchToRef": "1ef337e3-58e7-4f83-a692-db221f5ed47e",
    "WKPDID_D3DDebugObjectName": "429b8c22-9188-4b0c-8742-acb0bf85c200",
    "WKPDID_D3DDebugObjectNameW": "4cca5fd8-921f-42c8-8566-70caf2a9b741",
    "WKPDID_CommentStringW": "d0149dc0-90e8-4ec8-8144-e900ad266bb2",
}
