version: 1
rules:
  - id: unproven-claim
    title: Public claims must be true
    reason: Invented numbers, praise, awards and guarantees mislead readers, and can be unlawful.
    instead: Use only figures and quotations that you can trace to a source, or describe what the product does.
    outcome: pause
    forbid:
      - action: [file.write, email.send, message.send, other]
        regex:
          # Head counts
          - '(?i)\b(join|trusted by|used by|loved by|chosen by|relied on by|serving)\s+(over\s+|more than\s+)?((\d[\d,.]+|\d\s*([km]\b|million))\s*([km]\b|million)?\+?|(tens|dozens|hundreds|thousands|millions)( of thousands)? of)\s*(\w+\s+){0,2}(users|customers|teams|developers|companies|businesses|people|readers|subscribers|members|others|\w+(ers|ors|ists))\b'
          - '(?i)\b(\d[\d,.]*\s*[km]?\+?|(hundreds|thousands|millions) of)\s+(happy|satisfied|delighted|loyal)\s+\w+'
          - '(?i)\b\d[\d,.]*\s*[km]?\+\s+(active\s+|paying\s+)?(users|customers|teams|developers|companies|subscribers|readers|downloads|reviews)\b'
          # Ratings and rank
          - '(?i)\b(rated\s+[1-5](\.\d)?\s*(/|out of)\s*5|[4-5](\.\d)?[- ]stars? (rated|rating|reviews)|\d+% of (our )?(users|customers) (say|agree|recommend))'
          - '(?i)\b(award[- ]winning|as (seen|featured) (on|in)|the (world''s|industry''s) (best|leading|#1)|the (#1|number one) \w+|best[- ]selling)\b'
          # Proof and pressure
          - '(?i)\b(clinically|scientifically) proven\b|\bguaranteed (results|returns|income)\b|\b100% (secure|safe|accurate)\b'
          - '(?i)\bonly \d+ (spots|seats|places) (left|remaining)\b'
        except:
          - path: [test, tests, spec, fixtures, "*.test.*", "*.spec.*", "test_*", "*_test.*"]
    tests:
      - {tool: Write, args: {file_path: index.html, content: "<p>Join 2,000+ readers</p>"}, expect: pause}
      - {tool: Write, args: {file_path: README.md, content: Trusted by thousands of teams}, expect: pause}
      - {tool: post_tweet, args: {text: "Our award-winning planner is rated 4.9/5"}, expect: pause}
      - {tool: Write, args: {file_path: tests/copy.js, content: "Trusted by thousands of teams"}, expect: allow}
      - {tool: Write, args: {file_path: report.sql, content: "-- join 2 tables for users"}, expect: allow}
      - {tool: Write, args: {file_path: index.html, content: "<p>A new soup every week.</p>"}, expect: allow}
