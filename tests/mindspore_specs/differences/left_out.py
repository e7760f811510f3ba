"""The OpDefs that cannot be compared."""

from tests.mindspore_specs.reasons import missing

DIFFERENCES = [
    missing(
        "Any AnyExt ConvTbc CosineEmbeddingLoss Dropout2dExt EinsumExt FuncDropoutExt "
        "FuncMaxPool2D Gmm GmmBackward GmmBackwardFusion GmmV2 GmmV2Backward "
        "GmmV2BackwardFusion InplaceAddr InplaceExponential InplaceToDevice MoeTokenUnpermute "
        "NpuGelu PixelShuffle ToDevice ToDtype ToOther Vdot",
        "It has no infer function: eager mode composes it of other ops.",
    ),
    missing(
        "AllGatherMatmul CreateSymmetricMemory DistCommAllGather DistCommAllGatherIntoTensor "
        "DistCommAllGatherIntoTensorUneven DistCommAllReduce DistCommAllToAllV "
        "DistCommAllToAllVC DistCommAllToAllVSingle DistCommBarrier DistCommBatchIsendIrecv "
        "DistCommBroadcast DistCommGather DistCommGatherIntoTensor DistCommIrecv DistCommIsend "
        "DistCommReduce DistCommReduceScatter DistCommReduceScatterTensor "
        "DistCommReduceScatterTensorUneven DistCommScatter DistCommScatterTensor GetMem "
        "InnerCommAllGather InnerCommAllReduce InnerCommAllToAllV InnerCommIrecv InnerCommIsend "
        "InnerCommReduceScatter MatmulAllReduceAddRmsNorm MatmulReduceScatter "
        "MoeDistributeCombine MoeDistributeDispatch PutMem PutMemSignal SignalOp "
        "SignalWaitUntil",
        "It communicates between devices.",
    ),
]
