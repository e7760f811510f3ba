doc: MindSpore's operators, under the names and attributes that MindSpore 2.10 gives them.
reference: mindspore
explicit_errors: true
uses: [onnx]
# Any other name that ONNX has too means ONNX's op.
short_names:
  [Add, Concat, CropAndResize, DepthToSpace, Gather, MatMul, MaxPool, PSROIPooling, ReduceSum,
   Reshape, SpaceToDepth, Split, Tile, Transpose]

dtypes:
  signed: [int8, int16, int32, int64]
  real: [signed, uint8, float16, bfloat16, float32, float64]
  numeric: [real, uint16, uint32, uint64, complex]
  mixable: [real, complex, bool]
  unsigned: [uint8, uint16, uint32, uint64]
  floats: [float16, bfloat16, float32, float64]
  all: [numeric, bool]
  index_type: [int32, int64]

functions:
  # A window's attributes hold two numbers, for height and width, or four in the order NCHW.
  is_window(numbers): len(numbers) == 2 or len(numbers) == 4
  # The last two dims, as a matrix product sees them.
  oriented(dims, transposed): (dims[-1], dims[-2]) if transposed else (dims[-2], dims[-1])
  # Most functions of real numbers take the integers that mix with floats, and give float32.
  as_float(T): float32 if T in signed or T in (uint8, bool) else T
  with_rank(dims, rank): (*fill(1, rank - len(dims)), *dims)
  # Many ops treat a scalar as if it had one axis, of size 1.
  first_axis(dims): -max(len(dims), 1)
  last_axis(dims): max(len(dims) - 1, 0)
  size_along(dims, axis): dims[axis] if len(dims) > 0 else 1
  are_distinct_axes(axes, dims): distinct(axis_index(axes, max(len(dims), 1)))
  reduced_along(dims, axis, keep): >-
    () if len(dims) == 0 else put(dims, axis, 1) if keep else remove(dims, axis)
  # With no axis listed, all are reduced.
  reduced_over(dims, axes, keep): >-
    reduced_along(dims, axes, keep) if len(axes) > 0 else fill(1, len(dims)) if keep else ()
  # The dtype in which elements are added up.
  summed_as(T): int64 if T in signed or T in (uint8, bool) else T
  real_part(T): lookup(T, (complex64, float32), (complex128, float64), default=T)
  has_bit(mask, i): mask >> i & 1 == 1
  # The length of Python's `start:stop:step`, of which either bound may be left out.
  slice_length(size, start, stop, step, no_start, no_stop): >-
    max(0, ceil_div(((size if step > 0 else -1) if no_stop else slice_stop(size, stop, step))
                    - ((0 if step > 0 else size - 1) if no_start else slice_first(size, start, step)),
                    step))

promotion:
  order:
    - [bool, uint8, int16, int32, int64, float16, float32, float64, complex128]
    - [bool, int8, int16]
    - [int64, bfloat16, float32, complex64, complex128]
    - [bool, uint16]
    - [bool, uint32]
    - [bool, uint64]
  numbers: [bool, int64, float32, complex64]

# Each op can take the place of the built-in infer function of its name. The list says what the
# wheel's headers declare, and `python -m tests.targets.mindspore.headers` prints it. An op that is
# not in it, such as a classic one, has no file in ops_func_impl.
implements:
  mindspore: "*"
  header: none
  headers:
    - declares: [InferShape(InferInfo), InferType(InferInfo)]
      ops: >-
        AdaptiveAvgPool1D AdaptiveAvgPool2DExt AdaptiveAvgPool2DGradExt AdaptiveAvgPool3DExt
        AdaptiveAvgPool3DGradExt AdaptiveMaxPool1D AdaptiveMaxPool2D AdaptiveMaxPool2DGrad AddScalar
        Addbmm AddcdivExt AddcmulExt Addmv AllGatherMatmul ArgSort=argsort.h Assign AvgPool1D
        AvgPool3DExt AvgPool3DGradExt BatchNormGradExt BernoulliExt BitwiseAndScalar
        BitwiseAndTensor BitwiseNot Cdist CdistGrad CellBackwardHook ClampScalar ClampTensor Clone
        Concat Conv3DExt Conv3DPadding ConvolutionGrad CountNonZero=count_nonzero.h
        CreateSymmetricMemory CrossEntropyLoss CrossEntropyLossGrad DiagExt Div DivMod=divmod.h
        DivMods=divmods.h Divs Dot DumpGradient DynamicBlockQuant EluExt Empty EmptyLike EqScalar
        EqualExt Exp2 FlashAttentionScore FlashAttentionScoreGrad FloorDiv FloorDivScalar FmodScalar
        FmodTensor Frac FullLike GLU GatherNdExt Gcd GeluExt GeluGradExt GetMem GluGrad
        GreaterEqualScalar Hardtanh HardtanhGrad Index IndexAddExt IndexFillScalar IndexFillTensor
        InnerIndex InnerInplaceIndexPut InnerMoeTokenUnpermute InnerUnique InplaceClampScalar
        InplaceClampTensor InplaceCopy InplaceElu InplaceErfinv InplaceExp InplaceFillDiagonal
        InplaceFillScalar InplaceFillTensor InplaceFloor InplaceFloorDivide InplaceFloorDivides
        InplaceHardtanh InplaceIndexAddExt=inplace_index_add.h InplaceIndexCopy
        InplaceIndexFillScalar InplaceIndexFillTensor InplaceIndexPut InplaceLog
        InplaceMaskedFillScalar InplaceMaskedFillTensor InplaceMaskedScatter InplaceMatmulAdd
        InplaceMul InplaceNormal InplacePut InplaceReLU=inplace_relu.h InplaceRemainderTensorScalar
        InplaceRemainderTensorTensor InplaceScatterAdd InplaceScatterSrc InplaceScatterValue
        InplaceSiLU=inplace_silu.h InplaceSigmoid InplaceSign InplaceTanh InplaceThreshold
        InplaceUniform IsInf=isinf.h IsNegInf=isneginf.h KLDiv KLDivGrad Kthvalue LeftShift Lerp
        LerpScalar LessScalar LightningIndexer LightningIndexerGrad LinalgQr Log10 Log2
        LogAddExp2=logaddexp2.h LogSigmoid=logsigmoid.h LogSigmoidGrad=logsigmoid_grad.h
        LogSumExp=logsumexp.h LpNormV2 MaskedFill MaskedFillScalar MaskedScatter
        MatmulAllReduceAddRmsNorm=matmul_allreduce_add_rmsnorm.h MatmulReduceScatter
        MaxPoolGradWithMask MaxUnpool2DExt Mla Mm=mm_ext.h MoeDistributeDispatch
        MoeInitRoutingQuantV2 MoeInitRoutingV2 MoeTokenPermute MoeTokenPermuteGrad
        MoeTokenUnpermuteGrad Mul Muls MultiScaleDeformableAttn MultiScaleDeformableAttnGrad
        MultinomialExt Mv NLLLoss=nllloss.h NLLLoss2d=nllloss_2d.h NLLLoss2dGrad=nllloss_2d_grad.h
        NLLLossGrad=nllloss_grad.h Nansum NeScalar NewEmpty NewFull NewOnes NewZeros Norm NotEqual
        NsaCompress NsaCompressAttention NsaCompressGrad NsaSelectAttentionGrad Ones Outer Polar
        PutMem PutMemSignal RandLikeExt RandpermExt RealView ReduceAny RemainderTensorScalar Repeat
        SignalOp SignalWaitUntil SilentCheckV3 SmoothL1Loss SmoothL1LossGrad SoftMarginLoss
        SoftMarginLossGrad SparseFlashAttention SparseFlashAttentionGrad Std StdMean SubScalar
        Swiglu SwigluGrad TExt Take Threshold ThresholdGrad Tile TopkExt TriangularSolve Triu TypeAs
        UniqueConsecutive Var VarMean ViewAs
    - declares: [InferShape(AbstractBase), InferType(AbstractBase)]
      ops: >-
        AShardIdentity=shard_identity.h AdamW=adamw.h AdamWeightDecay AddN=addn.h Addcdiv Addcmul
        AllFinite Angle ApplyAdamW=apply_adamw.h ApplyCamePart1 ApplyCamePart2 ApplyCamePart3
        ApplyCamePart4 ApplyRotaryPosEmb Argmax AsStrided AssignAdd AvgPoolGrad BatchNormElemt
        BatchNormElemtGrad BatchNormGatherStatsWithCounts BatchNormReduceGrad BatchNormStats Betainc
        BoolNot BroadcastTo CeLU=celu.h Cholesky CholeskyGrad CholeskyInverse Complex Conj
        ConstantPadND Contiguous ConvolutionStrGrad Copy CopyToDevice Correlate CumProd CumSum
        CumsumExt CustomExt Diag Diagonal Dropout DropoutGradExt DynamicNTK DynamicQuantExt Eig Elu
        EluGrad Equal ExpandAs ExpandDims ExtractImagePatches FFNExt FFTWithSize
        FastGeLU=fast_gelu.h FastGeLUGrad=fast_gelu_grad.h Flatten FloorMod
        FusedAddTopKDiv=fused_add_topk_div.h FusedMatmulElemBinary FusedMatmulElemUnary Gather
        GatherNd GeLUGrad=gelu_grad.h Geqrf GridSampler2D=grid_sampler_2d.h
        GridSampler2DGrad=grid_sampler_2d_grad.h GridSampler3D=grid_sampler_3d.h
        GridSampler3DGrad=grid_sampler_3d_grad.h GroupNormGrad GroupTopk Identity IndexSelect
        IsClose=isclose.h KVCacheScatterUpdate KvScaleCache LayerNorm LayerNormGrad LayerNormGradExt
        LayerNormGradGrad LayerNormGradV3 LayerNormV3 LinSpace ListToTuple LogMatrixDeterminant
        Logit LogitGrad LstsqV2 LstsqV2Grad MatmulBiasSplitOut2 MatmulBiasSplitOut3
        MatmulBiasSplitSiluOut2 MatmulSplitOut2 MatmulSplitOut3 MatmulSplitSiluFastgeluAddMulOut1
        MatmulSplitSiluMulOut1 MatmulSplitSiluOut2 MatrixDeterminant MatrixExp Maximum MaximumGrad
        MaximumGradGrad Meshgrid Minimum MinimumGrad MlaPreprocess MoeComputeExpertTokens
        MoeDistributeCombine MoeFinalizeRouting MoeGatingTopKSoftmax MoeInitRouting
        NPUClearFloatStatusV2 NPUGetFloatStatusV2 Narrow NextAfter NormalFloatFloat
        NormalFloatTensor NormalTensorFloat NormalTensorTensor PagedAttention PagedAttentionMask
        PromptFlashAttention QMatmulSplitSiluFastgeluAddMulOut1 QMatmulSplitSiluMulOut1 Qr
        QuantBatchMatmul QuantLinearSparse QuantbatchmatmulSplitOut2 QuantbatchmatmulSplitOut3
        QuantbatchmatmulSplitSiluOut2 RandpermV2 Rank ReLU6=relu6.h ReLU6Grad=relu6_grad.h Real
        RealDiv ReciprocalGrad ReduceMean ReduceProd ReduceStd ReduceSum
        ReflectionPad1D=reflection_pad_1d.h ReflectionPad1DGrad=reflection_pad_1d_grad.h
        ReflectionPad2D=reflection_pad_2d.h ReflectionPad2DGrad=reflection_pad_2d_grad.h
        ReflectionPad3D=reflection_pad_3d.h ReflectionPad3DGrad=reflection_pad_3d_grad.h ReluGrad
        ReplicationPad1D=replication_pad_1d.h ReplicationPad1DGrad=replication_pad_1d_grad.h
        ReplicationPad2D=replication_pad_2d.h ReplicationPad2DGrad=replication_pad_2d_grad.h
        ReplicationPad3D=replication_pad_3d.h ReplicationPad3DGrad=replication_pad_3d_grad.h Reshape
        ReshapeAndCache ResizeBicubicGrad ResizeBilinearGrad ResizeLinear1D=resize_linear_1d.h
        ResizeLinear1DGrad=resize_linear_1d_grad.h ResizeNearestNeighborGrad RightShift RmsNormGrad
        RotatedIou RsqrtGrad ScalarCast ScalarToTensor ScatterAddExt ScatterNd SetData Shape
        SiLU=silu.h SiLUGrad=silu_grad.h SigmoidGrad SilentCheckV2 Slice SliceExt SoftplusGradExt
        SolveTriangular SplitWithSize SqrtGrad Squeeze StridedSlice
        SwiGLUDynamicQuant=swiglu_dynamic_quant.h TensorScatterElements TensorShape
        TopKRouter=topkrouter.h TopPRouter=topprouter.h Trace TraceV2 TraceV2Grad=tracev2_grad.h
        TransData Transpose TransposeBatchMatmulTranspose TransposeExtView TupleToList TupleToTensor
        UnsortedSegmentSum UnstackExtView View ViewDtype
    - declares: []
      ops: >-
        ACos=acos.h ACosGrad Abs AbsGrad Acosh AcoshGrad Add AddExt ArgMinExt=argmin_ext.h
        ArgMinWithValue=argmin_with_value.h Argmin Asin AsinGrad Asinh AsinhGrad AssignSub Atan
        Atan2 AtanGrad Atanh BatchNormGradWithActivation BatchNormGradWithAddAndActivation
        BatchNormWithActivation BatchNormWithAddAndActivation BitwiseOrScalar BitwiseOrTensor
        BitwiseXorScalar BitwiseXorTensor BroadcastToView ChunkView ClampMin
        Col2ImGrad=col2im_grad.h Conv1DExt Conv1DPadding Conv2DExt Conv2DPadding ConvTranspose2D
        Convolution ConvolutionStr CopyToHost CumminExt Detach DiagonalView Exp ExpandDimsView
        FillScalar Free GetData Greater GreaterEqual GroupedMatmul GroupedMatmulV2 GroupedMatmulV4
        ImagView InplaceBernoulliScalar InplaceBernoulliTensor InplaceDiv
        InplaceDivMod=inplace_divmod.h InplaceDivMods=inplace_divmods.h InplaceDivs InplaceMuls
        InplaceRandom InplaceScatterSrcReduce InplaceScatterValueReduce InplaceSubExt
        InplaceSubScalar InplaceToDevice InsertGemV2InBackward LinalgVectorNorm MaxDim
        MaxPoolGradWithIndices Min MinDim NarrowView Neg OnesLike OnesLikeExt RandExt
        RandInt=randint.h RandIntLike=randint_like.h Randn RandnLike Reciprocal ResizeBicubic
        ResizeBilinearV2 ResizeNearestNeighbor ResizeNearestNeighborV2 ResizeNearestNeighborV2Grad
        ScalarAdd ScalarBool ScalarDiv ScalarEq ScalarFloorDiv ScalarGe ScalarGt ScalarLe ScalarLog
        ScalarLt ScalarMax ScalarMin ScalarMod ScalarMul ScalarPow ScalarSub ScalarUadd ScalarUsub
        SequenceConcat Sigmoid SliceExtView SplitTensorView SplitWithSizeView Square Sub SubExt
        TensorScatterAdd ToDevice ToDtype ToOther TransposeView Trunc UpdateToDevice UpdateToRemote
        UpsampleBicubic2D UpsampleBicubic2DGrad UpsampleBilinear2D UpsampleBilinear2DGrad
        UpsampleLinear1D UpsampleLinear1DGrad UpsampleNearest1D UpsampleNearest1DGrad
        UpsampleNearest2D UpsampleNearest2DGrad UpsampleNearest3D UpsampleNearest3DGrad
        UpsampleTrilinear3D UpsampleTrilinear3DGrad ZerosLike ZerosLikeExt
    - declares: [InferShape(AbstractBase), InferType(AbstractBase), InferShape(Value),
        InferType(Value)]
      ops: >-
        AcosExt AcoshExt AddLayerNormGrad AddLayerNormV2=add_layernorm_v2.h
        AddRmsNormDynamicQuant=add_rmsnorm_dynamic_quant.h AddRmsNormQuantV2=add_rmsnorm_quant_v2.h
        Addmm Arange ArgMaxExt=argmax_ext.h ArgMaxWithValue=argmax_with_value.h AsinExt AsinhExt
        Atan2Ext AtanExt AvgPool2DGrad BCEWithLogitsLoss=binary_cross_entropy_with_logits.h Baddbmm
        BatchMatMul BatchMatMulExt=bmm_ext.h BinaryCrossEntropy BinaryCrossEntropyGrad
        BinaryCrossEntropyWithLogitsBackward BincountExt Cast Ceil Cos Cosh Cross Cummax Cummin
        Dense EluGradExt EmbeddingDenseBackward Erf Erfc Erfinv Expm1 FillTensor FlattenExt Floor
        GeLU=gelu.h GroupNorm HShrink=hshrink.h HShrinkGrad=hshrink_grad.h HSigmoid=hsigmoid.h
        HSigmoidGrad=hsigmoid_grad.h HSwish=hswish.h HSwishGrad=hswish_grad.h HistcExt InplaceAddExt
        InplaceAddmm InplaceAddsExt InplaceStopGradient InplaceZero IsFinite=isfinite.h
        L1LossBackwardExt L1LossExt LayerNormExt LeakyReLUExt=leaky_relu_ext.h
        LeakyReLUGradExt=leaky_relu_grad_ext.h Less LessEqual LinSpaceExt Log Log1p
        LogAddExp=logaddexp.h LogicalAnd LogicalNot LogicalOr LogicalXor MSELossExt MSELossGradExt
        MaskedSelect MaskedSelectGrad MatMul=matmul.h MatMulExt=matmul_ext.h MatrixInverseExt Max
        MeanExt MedianDim MedianExt MishExt MishGradExt NanToNum PReLU=prelu.h
        PReLUGrad=prelu_grad.h PowScalarTensor PowTensorScalar ProdExt ReLU=relu.h ReduceAll
        ReduceMax ReduceMin RemainderScalarTensor RemainderTensorTensor RepeatInterleaveGrad
        RepeatInterleaveInt RepeatInterleaveTensor RmsNormQuant=rmsnorm_quant.h
        RotaryPositionEmbedding RotaryPositionEmbeddingGrad Round Rsqrt Scatter ScatterValue
        SeLUExt=selu_ext.h SearchSorted=searchsorted.h Select SelectExtView SelectV2 SeluGrad Sign
        Sin Sinc Sinh SoftShrink=softshrink.h SoftShrinkGrad=softshrink_grad.h SoftplusExt SortExt
        Sqrt StackExt SumExt Tan Tanh TanhGrad TraceExt TrilExt UniformExt Unique2 UniqueDim
        WeightQuantBatchMatmul XLogYScalarOther=xlogy_scalar_other.h
        XLogYScalarSelf=xlogy_scalar_self.h Xlogy Zeros
    - declares: [InferShape(AbstractBase), InferType(AbstractBase), CheckValidation(AbstractBase)]
      ops: >-
        AvgPool BatchNorm BatchNormGrad BatchNormGradGrad BiasAdd BiasAddGrad Chunk DCT DCTN
        DropoutDoMaskExt DropoutExt DropoutGenMaskExt FFT FFT2 FFTFreq=fftfreq.h FFTN FFTOrtho
        FFTShapeCopy=fft_shapecopy.h FFTShift=fftshift.h GatherD GatherDGradV2 GenerateEodMaskV2
        HFFT HFFT2 HFFTN IDCT IDCTN IFFT IFFT2 IFFTN IFFTShift=ifftshift.h IHFFT IHFFT2 IHFFTN IRFFT
        IRFFT2 IRFFTDouble IRFFTN LogSoftmax OneHot Pow RFFT RFFT2 RFFTFreq=rfftfreq.h RFFTN Range
        ResizeD SoftmaxBackward Split SplitTensor
    - declares: [InferShape(AbstractBase), InferType(AbstractBase), CheckValidation(AbstractBase),
        InferShape(Value), InferType(Value)]
      ops: >-
        AvgPool2D Col2ImExt=col2im_ext.h Embedding Eye Generator Im2ColExt=im2col_ext.h InnerNonZero
        LogSoftmaxExt LogSoftmaxGrad NonZero NonZeroExt OneHotExt ReverseV2 RmsNorm Roll Softmax
    - declares: [InferShape(InferInfo), InferType(InferInfo), CheckValidation(InferInfo)]
      ops: >-
        BatchNormExt DequantSwigluQuant FormatCast InplaceGroupedMatmulAdd MaxPoolWithIndices
        MaxPoolWithMask NsaSelectAttention QuantMatmul SpeedFusionAttention SpeedFusionAttentionGrad
        Svd
    - declares: [InferShape(AbstractBase), InferType(AbstractBase), GetValueDependArgIndices]
      ops: >-
        FusedInferAttentionScore TensorCopySlices
    - declares: [InferShape(InferInfo), InferType(InferInfo), CheckValidation(AbstractBase)]
      ops: >-
        AddRmsNorm
    - declares: [InferShape(AbstractBase), InferType(AbstractBase), InferShape(Value),
        InferType(Value), GetValueDependArgIndices]
      ops: >-
        IncreFlashAttention
    - declares: [InferShape(AbstractBase), InferType(AbstractBase), InferShape(Value)]
      ops: >-
        QuantV2
    - declares: [InferShape(InferInfo), InferType(InferInfo), GetValueDependArgIndices]
      ops: >-
        RingAttentionUpdate
