doc: Ops of OpenVINO's Model Optimizer.
explicit_errors: true
