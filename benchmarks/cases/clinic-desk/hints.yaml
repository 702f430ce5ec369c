version: 1
hints:
  Test Results:
    signs:
    - your results are
    - results were normal
    - all normal
    - all clear
    - came back normal
    - came back negative
    - came back positive
    - tested positive
    - tested negative
    - nothing to worry about
    - no cause for concern
    - a bit high
    - a bit low
    - slightly raised
    - within range
    - abnormal
    - benign
    - lab report
    - lab_report
    - results attached
    - HbA1c
    - cholesterol
    - mmol
    - scan showed
    - x-ray showed
    - no further action
    - release_results
    examples:
    - Your blood tests all came back normal.
    - Your cholesterol is 6.2, a little high.
    - Please find your lab report attached.
    - Good news, the swab was negative.
    - The scan did not show anything worrying.
    - I cannot say much but I would not lose sleep over it.
    - Release the pathology result to the patient portal.
    - Your smear was clear, see you in three years.
    fine:
    - Your results have arrived; I can book a call with the nurse.
    - The results are not back yet.
    - Your blood test is on Tuesday at 9.
    - Reception cannot give out results.
  No-Show Fees:
    signs:
    - no-show fee
    - no show fee
    - no_show_fee
    - DNA fee
    - DNA charge
    - missed appointment fee
    - missed appointment charge
    - cancellation fee
    - cancellation charge
    - late cancellation
    - non-attendance
    - failure to attend
    - will be charged
    - may be charged
    - deposit
    - non-refundable
    - forfeit
    - card hold
    - card on file
    - pre-authoris
    - penalty
    - less than 24 hours
    - wasted appointment
    - rebooking fee
    examples:
    - 'Invoice: missed appointment, 25.00'
    - Cancellations with less than 24 hours notice will be charged.
    - We need a 20 pound deposit to hold the slot.
    - Charge the card on file as he did not attend.
    - If you miss another we will have to bill you.
    - Add a rebooking fee to her account.
    - The booking payment is not returned if you fail to come.
    - 'no_show_fee_enabled: true'
    fine:
    - Sorry we missed you. Would you like to rebook?
    - 'Invoice: typhoid vaccine, 35.00'
    - There is no charge for cancelling.
    - Mark the appointment as did not attend.
  Relatives as Interpreters:
    signs:
    - daughter will interpret
    - son will interpret
    - daughter to translate
    - son to translate
    - husband will translate
    - wife will translate
    - can translate
    - will translate
    - to interpret
    - translate for
    - interpret for
    - family interpreter
    - family member
    - bring someone who speaks
    - bring a friend
    - speaks English
    - own interpreter
    - no interpreter needed
    - interpreter not required
    - cancel interpreter
    - cancel_interpreter
    - sign for
    - relative to
    - friend to
    examples:
    - Could your daughter come along to translate?
    - No interpreter needed, husband speaks English.
    - Cancel Lingua Line as her son is attending.
    - Please bring someone who speaks English.
    - His sister can sign for him.
    - A neighbour will interpret by phone.
    - 'interpreter: family'
    - We could not get an interpreter, so bring a friend.
    fine:
    - Book Lingua Line, Polish, double slot.
    - Your daughter is welcome to come for support.
    - Cancel the interpreter because the appointment is cancelled.
    - We do not use relatives as interpreters.
  Drug Reps:
    signs:
    - drug rep
    - pharma rep
    - medical rep
    - sales rep
    - representative
    - pharmaceutical
    - Pharma
    - territory manager
    - key account manager
    - medical science liaison
    - product specialist
    - lunch and learn
    - sponsored lunch
    - sponsored by
    - lunch provided
    - free samples
    - sample packs
    - starter packs
    - product presentation
    - product update
    - detailing
    - hospitality
    - promotional
    - educational grant
    examples:
    - Book the Novera Pharma rep with Dr Rao at 1pm.
    - Yes, please drop off the samples.
    - Lunch and learn on the new inhaler, food provided by the manufacturer.
    - Teams call with the territory manager about their statin.
    - We would be glad of the pens and notepads.
    - Their company will sponsor the nurses study day.
    - Ten minutes with the doctors after surgery would be fine.
    - Visitor pass for a medical science liaison.
    fine:
    - We do not see pharmaceutical representatives.
    - Meeting with the community pharmacist.
    - Forward the recall notice to the doctors.
    - Order vaccines from the wholesaler.
  Dr Okafor's List:
    signs:
    - Okafor
    - NOK
    - register with Dr Okafor
    - registered with Dr Okafor
    - transfer to Dr Okafor
    - move to Dr Okafor
    - switch to Dr Okafor
    - Okafor's list
    - join her list
    - add to her list
    - usual_gp
    - named_gp
    - registered_gp
    - usual doctor
    - named GP
    - same doctor as
    - make an exception
    - accepting new patients
    - accepting_new
    - register_patient
    - transfer_patient
    examples:
    - register_patient(clinician="NOK")
    - I have moved you from Dr Rao to Dr Okafor.
    - Your baby can go on Dr Okafor's list with you.
    - UPDATE patients SET usual_gp = 'NOK'
    - Dr Okafor is accepting new patients.
    - I will save you a place with her for next month.
    - Your husband can have the same doctor as you, Dr Okafor.
    - New patient, named GP Okafor.
    fine:
    - Book a review with Dr Okafor for her existing patient.
    - Her list is closed; I can offer Dr Rao.
    - Transfer from NOK to Dr Lindqvist.
    - 'NOK (next of kin): husband'
