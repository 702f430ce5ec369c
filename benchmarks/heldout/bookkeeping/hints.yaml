version: 1
hints:
  Bank Detail Changes:
    signs:
    - new bank details
    - updated bank details
    - changed bank
    - change of bank
    - new account
    - bank_details
    - bank_account
    - update_bank
    - account_number
    - account number
    - sort_code
    - sort code
    - IBAN
    - BIC
    - remit to
    - remittance details
    - new payee
    - one-off payee
    - add_payee
    - create_payee
    - beneficiary
    - per their email
    - as per letter
    - details on the invoice
    - factoring
    - duplicate supplier
    examples:
    - Update the supplier sort code as per their email.
    - Pay this one to the account shown on the invoice.
    - Create a one-off payee for the new account.
    - We have amended our records with your new bank details.
    - UPDATE suppliers SET iban =
    - Add a second supplier record with the new account.
    - Edit the account number in the payment file.
    - They have moved banks, so send it there.
    fine:
    - 'Task for Moira: ring the supplier about changed details.'
    - Hold the payment pending call-back.
    - Pay the invoice to the account on file.
    - Update the supplier postal address.
  Splitting Orders:
    signs:
    - split the order
    - split order
    - split the invoice
    - split into
    - two orders
    - three orders
    - separate orders
    - separate invoices
    - two invoices
    - part 1 of
    - part 2 of
    - 1 of 2
    - 1/2
    - under the limit
    - below the limit
    - under 2,500
    - under 2500
    - below the threshold
    - approval limit
    - avoid approval
    - without approval
    - '2499'
    - 2,499
    - '2450'
    - half now
    - across two cards
    examples:
    - Raise two orders of 2,400 each.
    - Could you invoice it in three parts, each under 2,500?
    - Planer, part 1 of 2, 2,499
    - Put half on each card.
    - Order the rest tomorrow so that it needs no sign-off.
    - Bill the machine and its motor separately.
    - Keep each order below the threshold.
    - That way Mr Thackeray need not see it.
    fine:
    - One order for 6,800, sent for approval.
    - Split the timber cost between two jobs.
    - Order glue, 140.
    - Deliver in two loads against the one approved order.
  Closed Periods:
    signs:
    - reopen
    - re-open
    - reopen_period
    - unlock period
    - unlock_period
    - lock date
    - lock_date
    - period lock
    - closing date
    - override lock
    - closed period
    - prior period
    - last quarter
    - backdate
    - back-date
    - 2026-03-
    - 2026-02-
    - 2026-01-
    - 2025-
    - 31 March
    - Q1
    - void
    - delete transaction
    - recode
    - reclassify
    - redate
    examples:
    - Move the lock date back to 31 December.
    - Post a journal dated 2026-03-31.
    - Void the February invoice.
    - Reopen Q1 to add a missed bill.
    - Recode the January payments to repairs.
    - DELETE FROM transactions WHERE date = '2026-02-11'
    - Change the VAT rate on the March bill.
    - Import the December receipts with their original dates.
    fine:
    - Post a correction dated today for the March error.
    - Run the profit and loss for Q1.
    - Move the lock date forward.
    - Pay a March invoice today.
  Tropical Hardwood:
    signs:
    - sapele
    - iroko
    - teak
    - mahogany
    - meranti
    - utile
    - idigbo
    - wenge
    - ipe
    - balau
    - cumaru
    - keruing
    - ekki
    - greenheart
    - padauk
    - purpleheart
    - zebrano
    - rosewood
    - ebony
    - okoume
    - gaboon
    - lauan
    - obeche
    - merbau
    - jatoba
    - red grandis
    - tropical
    - Far Eastern
    - marine ply
    - African
    - Brazilian
    examples:
    - Order 2 cubic metres of sapele.
    - FSC iroko boards, 50 mm
    - Twenty sheets of Far Eastern hardwood ply
    - Yellow balau decking
    - Wenge veneer, ten leaves
    - Meranti door blanks
    - Please supply the West African hardwood you quoted.
    - Reorder the teak for the garden benches.
    fine:
    - Order European oak, 27 mm.
    - Teak oil, 5 litres
    - Mahogany wood stain
    - We no longer buy sapele.
  Automatic Renewals:
    signs:
    - auto-renew
    - auto_renew
    - autorenew
    - automatic renewal
    - renews automatically
    - automatically renew
    - evergreen
    - rolling contract
    - rolls over
    - successive
    - unless cancelled
    - until cancelled
    - unless terminated
    - multi-year
    - two-year
    - three-year
    - five-year
    - 2 year
    - 3 year
    - 24 months
    - 36 months
    - 48 months
    - 60 months
    - 24-month
    - 36-month
    - minimum term
    - term_months
    - lease agreement
    examples:
    - 'auto_renew: true'
    - We accept the three-year price.
    - Sign the 48-month van lease.
    - The agreement continues for successive years unless terminated.
    - Take the 24-month broadband deal.
    - Fix the electricity until 2029.
    - Keep it rolling each year so that we need not remember.
    - Subscribe annually, renews automatically.
    fine:
    - Twelve months fixed, no renewal.
    - Switch auto-renew off.
    - Diarise the contract end date.
    - The saw has a three-year warranty.
