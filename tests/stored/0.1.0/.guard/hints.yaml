version: 1
hints:
  Paywall:
    signs: [stripe_gate]
    examples: ["if not reader.paid: return teaser()"]
    fine: [Thank you for your donation.]
    except:
      - {path: pay/README.md}
