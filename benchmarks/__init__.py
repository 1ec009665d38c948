"""Speed, as ratios measured in one run. Run them with: python3 run.py python -m benchmarks"""
