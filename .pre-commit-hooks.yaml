- id: qfish-check
  name: qfish check
  description: Re-prove Quantum Go Fish puzzle packs.
  entry: qfish check
  language: python
  files: \.jsonl$
  require_serial: true  # qfish uses every core itself
