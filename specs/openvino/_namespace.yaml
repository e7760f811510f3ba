doc: Ops of OpenVINO's Model Optimizer.
