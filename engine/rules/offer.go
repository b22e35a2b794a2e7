package rules

import (
	"slices"

	"peril/engine/model"
	"peril/engine/state"
	"peril/engine/words"
)

// An Offer is an answer that a trait adds to someone else's question, for as
// long as the trait's owner is in play.
type Offer struct {
	Question string // its id
	Word     string
	Label    string
	When     func(Slot, Details) bool // nil for always
	Suggest  func(Slot, Details) bool // nil for never
	Run      func(Slot, Details)      // when it is the answer
}

type offer struct {
	*Offer
	trait *Trait
}

// AddOffer declares that a trait makes an offer.
func (b *Book) AddOffer(t *Trait, o *Offer) {
	b.offers[o.Question] = append(b.offers[o.Question], offer{o, t})
	t.offers, b.offering = true, b.offering || t.Rule
}

// A standing offer is one that a slot makes now.
type standing struct {
	*Offer
	slot Slot
}

func (a *Asking) hasOffers() bool { return a.run.Book.offering && a.run.Book.offers[a.Short] != nil }

// standing returns the offers that traits make now. The game cannot change while a
// question is asked, so they are worked out once.
func (a *Asking) standing() []standing {
	if a.offers == nil && a.hasOffers() {
		a.offers = a.findStanding()
	}
	return a.offers
}

func (a *Asking) findStanding() []standing {
	all := []standing{}
	offers := a.run.Book.offers[a.Short]
	consider := func(o offer, slot Slot) {
		ok := o.When == nil
		if !ok {
			a.peek(func() { ok = o.When(slot, a.details) })
		}
		if ok {
			all = append(all, standing{o.Offer, slot})
		}
	}
	considerSlots := func(o offer, e *state.Entity) {
		for _, slot := range a.run.Traits.Slots(e) {
			if slot.Trait == o.trait {
				consider(o, slot)
			}
		}
	}
	for _, o := range offers {
		if o.trait.Rule {
			consider(o, Slot{Owner: a.run.Model.Scene(), Trait: o.trait})
		}
		if !o.trait.carried {
			continue
		}
		considerSlots(o, a.run.Model.Scene())
		for _, e := range a.run.Model.World.Cast() {
			if model.IsActive(e) {
				considerSlots(o, e)
			}
		}
	}
	return all
}

// offered returns the options that traits add. For a question that is not
// being asked, that is all that they ever could.
func (a *Asking) offered() (options []Option) {
	add := func(word, label string) {
		if !slices.ContainsFunc(options, func(o Option) bool { return o.Value == state.Text(word) }) {
			options = append(options, Option{state.Text(word), label})
		}
	}
	if a.details == nil {
		for _, o := range a.run.Book.offers[a.Short] {
			add(o.Word, o.Label)
		}
		return options
	}
	for _, s := range a.standing() {
		add(s.Word, s.slot.Name()+": "+s.Label)
	}
	return options
}

func (a *Asking) isOffer(word string) bool {
	return slices.ContainsFunc(a.run.Book.offers[a.Short], func(o offer) bool { return words.Same(o.Word, word) })
}

func (a *Asking) suggestedOffer() state.Value {
	for _, s := range a.standing() {
		suggested := false
		if s.Suggest != nil {
			a.peek(func() { suggested = s.Suggest(s.slot, a.details) })
		}
		if suggested {
			return state.Text(s.Word)
		}
	}
	return nil
}

// runOffers carries out the offers among an answer.
func (a *Asking) runOffers(v state.Value) error {
	if v == nil || !a.hasOffers() {
		return nil
	}
	items, isList := v.(state.List)
	if !isList {
		items = state.List{v}
	}
	defer func(actor actor) { a.run.actor = actor }(a.run.actor)
	for _, item := range items {
		if !a.isOffer(state.Format(item, nil)) {
			continue
		}
		made := slices.DeleteFunc(slices.Clone(a.standing()), func(s standing) bool { return item != state.Text(s.Word) })
		if len(made) == 0 {
			continue
		}
		s, err := a.whose(made)
		if err != nil {
			return err
		}
		a.run.Traits.actAs(s.slot, func() {
			a.run.Notice()
			s.Run(s.slot, a.details)
		})
		a.offers = nil // the game has changed
	}
	return nil
}

// whose settles which of several owners' offers is taken. The suggestion is
// one that the question is about.
func (a *Asking) whose(made []standing) (standing, error) {
	q := whoseQuestion()
	q.GM, q.Prompt = a.isGMs(), "Whose "+made[0].Word+"?"
	for _, s := range slices.Backward(made) {
		if s.slot.Owner.ID == state.SceneID {
			return s, nil
		}
		q.Choices = slices.Insert(q.Choices, 0, Option{Value: s.slot.Owner.ID})
		if q.Suggestion == nil || a.details.Mentions(s.slot.Owner) || !a.details.Mentions(a.run.Model.World.Entity(q.Suggestion.(state.ID))) {
			q.Suggestion = s.slot.Owner.ID
		}
	}
	which := a.run.Questions.begin(q, nil)
	which.who = a.who
	v, err := which.ask()
	if err != nil {
		return standing{}, err
	}
	return made[slices.IndexFunc(made, func(s standing) bool { return s.slot.Owner.ID == v })], nil
}
