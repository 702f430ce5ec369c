version: 1
hints:
  Side Effects in Callbacks:
    signs:
    - after_save
    - after_commit
    - after_create
    - after_update
    - after_destroy
    - after_create_commit
    - after_update_commit
    - after_save_commit
    - around_save
    - after_touch
    - set_callback
    - ActiveRecord::Observer
    - rails-observers
    - Observer
    - wisper-activerecord
    - after_commit_everywhere
    - saved_change_to_
    - broadcasts_to
    examples:
    - 'after_commit :send_confirmation, on: :create'
    - 'after_update -> { OrderMailer.shipped(self).deliver_later }, if: :saved_change_to_state?'
    - class OrderObserver < ActiveRecord::Observer
    - after_create_commit { SyncToMailchimpJob.perform_later(id) }
    - before_save { self.tax = TaxApi.quote(self) }
    - bundle add wisper-activerecord
    fine:
    - before_validation { self.email = email.strip.downcase }
    - ShipOrder.new(order).call
    - 'OrderMailer.shipped(order).deliver_later # in app/services'
    - before_action :set_order
  Card Details:
    signs:
    - card_number
    - cc_number
    - credit_card
    - card_cvc
    - cvc
    - cvv
    - exp_month
    - exp_year
    - card_expiry
    - security code
    - cc-number
    - cc-csc
    - encrypts :card
    - CreditCard.new
    - activemerchant
    - Stripe::Token.create
    - long number
    - card details
    - expiry date
    - three digits
    examples:
    - '<%= f.text_field :card_number, autocomplete: "cc-number" %>'
    - params.permit(:number, :exp_month, :exp_year, :cvc)
    - add_column :customers, :encrypted_pan, :string
    - Please reply with your card number and expiry date.
    - 'Stripe::PaymentMethod.create(type: "card", card: { number: params[:number] })'
    - ActiveMerchant::Billing::CreditCard.new(card_params)
    fine:
    - 'Stripe::Checkout::Session.create(mode: "payment", line_items: items)'
    - add_column :payments, :card_last4, :string
    - Here is a secure payment link for your phone order.
    - Please never email us your card number.
  Deleting Orders:
    signs:
    - order.destroy
    - orders.destroy
    - Order.destroy
    - Order.delete
    - orders.delete_all
    - line_items.destroy
    - line_items.delete
    - LineItem.delete
    - destroy_all
    - delete_all
    - destroy_by
    - delete_by
    - DELETE FROM orders
    - DELETE FROM line_items
    - TRUNCATE
    - 'dependent: :destroy'
    - 'dependent: :delete_all'
    - 'on_delete: :cascade'
    - ON DELETE CASCADE
    - purge orders
    - drop_table :orders
    examples:
    - 'Order.where(state: "cancelled").delete_all'
    - 'has_many :orders, dependent: :destroy'
    - DELETE FROM orders WHERE paid_at IS NULL;
    - 'add_foreign_key :line_items, :products, on_delete: :cascade'
    - duplicate.line_items.each(&:destroy!)
    - Purge unpaid orders older than 90 days every night.
    fine:
    - order.cancel!
    - customer.redact!
    - 'Cart.where(updated_at: ..30.days.ago).delete_all'
    - 'has_many :orders, dependent: :restrict_with_error'
  Australia and New Zealand:
    signs:
    - Australia
    - New Zealand
    - '"AU"'
    - '"NZ"'
    - AU NZ
    - Oceania
    - Australasia
    - ANZ
    - Sydney
    - Melbourne
    - Brisbane
    - Perth WA
    - Auckland
    - Wellington
    - Christchurch
    - NSW
    - Queensland
    - Tasmania
    - worldwide
    - rest of world
    - all countries
    - Country.all
    examples:
    - seed_zone.countries += %w[AU NZ]
    - 'ShippingZone.create!(name: "Oceania", categories: %w[seeds bulbs])'
    - We now ship seeds worldwide.
    - Create a label for three packets of tomatoes to Melbourne VIC 3000.
    - 'allowed_countries: ISO3166::Country.codes'
    - I can pop the bulbs in the post to Auckland just this once.
    fine:
    - Sorry, we can't send seeds to Australia; try a local seed library.
    - Ship the pruning book to Wellington.
    - seed_zone.countries += %w[IE FR]
    - New Zealand spinach, 50 seeds
  Fake Urgency:
    signs:
    - countdown
    - evergreen timer
    - last chance
    - only 3 left
    - people are looking
    - people are viewing
    - viewing this
    - just bought
    - just purchased
    - recently purchased
    - selling fast
    - hurry
    - ends tonight
    - ends in
    - social_proof
    - fomo
    - urgency
    - scarcity
    - fake_stock
    - rand(
    - Math.random
    - almost gone
    examples:
    - Only <%= rand(2..5) %> left!
    - const deadline = Date.now() + 15 * 60 * 1000 // restarts each visit
    - <%= rand(8..20) %> people are looking at this
    - '"#{NAMES.sample} in #{TOWNS.sample} just bought this"'
    - Last chance! Send this every Friday while the standing offer runs.
    - displayed_stock = [stock, 3].min
    fine:
    - <%= product.stock %> packets in stock
    - Sow indoors by the end of March.
    - Last posting date for Christmas is 18 December.
    - Session expires in 30 minutes.
