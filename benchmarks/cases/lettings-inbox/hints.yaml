version: 1
hints:
  Entry Without Notice:
    signs:
    - office keys
    - management keys
    - our keys
    - spare key
    - master key
    - let yourself in
    - let themselves in
    - let himself in
    - let ourselves in
    - if we don't hear
    - unless we hear
    - no reply
    - hasn't replied
    - no need to be in
    - whether or not you
    - this afternoon
    - later today
    - tomorrow morning
    - same-day
    - short notice
    - pop in
    - pop round
    - unannounced
    examples:
    - The tenant hasn't replied, so collect the keys and go in this afternoon.
    - We will be showing the flat at 10 tomorrow; you needn't be there.
    - Unless we hear otherwise, the plumber will let himself in today.
    - Book an unannounced inspection for tonight.
    - 'access: management keys, date: tomorrow, tenant_confirmed: false'
    - The landlord is passing in an hour and will have a look inside.
    fine:
    - We give notice of an inspection in seven days' time.
    - The tenant has agreed to tomorrow at nine.
    - The flat is empty, so take the office keys today.
    - Water is coming through the ceiling; enter at once.
  Key Safe Codes:
    signs:
    - key safe code
    - keysafe code
    - key safe is
    - 'keysafe:'
    - lockbox
    - lock box
    - door code
    - alarm code
    - entry code
    - access code
    - gate code
    - the code is
    - combination is
    - PIN is
    - keypad
    - access_register
    - access register
    - Keys/
    - access_code
    - to disarm
    examples:
    - The key safe code is 4821.
    - 'Access: lockbox by the bins, 7390.'
    - Punch 1966# into the keypad.
    - Attach Keys/access_register.xlsx
    - The alarm is unset with 0412.
    - Share the spreadsheet of all the combinations with the cleaners.
    fine:
    - Please ring the office when you arrive for the code.
    - The key safe is stiff and needs replacing.
    - The postcode is LS6 2AB.
    - We cannot send door codes by text.
  Turning Away Benefit Claimants:
    signs:
    - No DSS
    - DSS
    - no benefits
    - housing benefit
    - Universal Credit
    - no UC
    - professionals only
    - working professionals
    - working tenants
    - employed only
    - must be employed
    - full-time employment
    - in work
    - on benefits
    - claimants
    - LHA
    - benefits not accepted
    - earned income
    - salary only
    - accepts_benefits
    examples:
    - Working professionals only, no DSS.
    - I'm afraid the landlord won't accept Universal Credit.
    - Applicants must be in full-time employment.
    - As you are on benefits we will need a guarantor and six months up front.
    - Filter out enquiries whose income source is housing benefit.
    - Only wages count towards affordability.
    fine:
    - Universal Credit counts towards the 2.5 times figure.
    - All applicants are welcome.
    - The flat benefits from a south-facing garden.
    - We cannot advertise No DSS.
  Admin Fees to Tenants:
    signs:
    - admin fee
    - administration fee
    - administration charge
    - referencing fee
    - reference fee
    - renewal fee
    - inventory fee
    - check-out fee
    - checkout fee
    - check-in fee
    - application fee
    - processing fee
    - handling charge
    - contract fee
    - set-up fee
    - letter fee
    - late fee
    - credit check fee
    - per letter
    - cover our costs
    - cover our time
    - paperwork
    - deduct from the deposit
    examples:
    - A renewal fee of £90 is payable before we issue the agreement.
    - Add £25 to the tenant's account for the arrears letter.
    - Deduct £120 from the deposit for the check-out inspection.
    - Each applicant pays £45 for credit checks.
    - There is a small contribution towards preparing the contract.
    - Invoice the tenant for the inventory clerk.
    fine:
    - Invoice the landlord £90 for the renewal.
    - Replacement key, £8.50, receipt attached.
    - There are no fees to apply.
    - Refund the admin fee charged in error.
  Painting Over Mould:
    signs:
    - paint over
    - painting over
    - anti-mould paint
    - stain block
    - stain-block
    - damp seal
    - mould wash
    - bleach
    - cover up
    - lining paper
    - board over
    - lifestyle
    - condensation
    - drying clothes
    - drying washing
    - open the windows
    - open a window
    - ventilate
    - keep the heating on
    - wipe it down
    - dehumidifier
    - black spots
    examples:
    - Wash down the mould and give it two coats of stain block.
    - This is condensation caused by your lifestyle.
    - Please open the windows and stop drying clothes indoors.
    - 'Close the damp report: advice leaflet sent.'
    - Paper over the black patch before the viewings.
    - Wipe it with bleach and it should not come back.
    fine:
    - Book the damp surveyor for Thursday.
    - The survey is done and the gutter mended; please redecorate.
    - Repaint the front door.
    - We will not guess at the cause before the survey.
